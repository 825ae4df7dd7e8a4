#include "http/throttle.h"

#include <pthread.h>
#include <sodium.h>
#include <stdlib.h>

#include "base/memory.h"

enum { SETS = 4096, WAYS = 4 };

typedef struct {
    uint64_t hash;
    int64_t rested_ns;
} record;

struct throttle {
    int64_t interval_ns, burst_ns;
    uint8_t secret[crypto_shorthash_KEYBYTES]; /* so that nobody can aim at another's set */
    pthread_mutex_t lock;
    record records[SETS][WAYS];
};

throttle *throttle_create(int64_t interval_ns, int burst) {
    throttle *self = memory_new(1, sizeof *self);
    self->interval_ns = interval_ns;
    self->burst_ns = interval_ns * burst;
    crypto_shorthash_keygen(self->secret);
    pthread_mutex_init(&self->lock, NULL);
    return self;
}

void throttle_destroy(throttle *self) {
    if (self != NULL) {
        pthread_mutex_destroy(&self->lock);
        free(self);
    }
}

/* A newcomer takes the place of the most rested, so a crowd cannot make us forget a heavy user. */
static record *find(throttle *self, uint64_t hash) {
    record *set = self->records[hash % SETS];
    record *spare = set;
    for (record *each = set; each < set + WAYS; each++) {
        if (each->hash == hash) {
            return each;
        }
        spare = each->rested_ns < spare->rested_ns ? each : spare;
    }
    *spare = (record){.hash = hash};
    return spare;
}

int64_t throttle_take(throttle *self, bytes key, int64_t now_ns) {
    uint64_t hash = 0;
    crypto_shorthash((uint8_t *)&hash, key.data, key.size, self->secret);
    pthread_mutex_lock(&self->lock);
    record *own = find(self, hash);
    int64_t rested_ns = (own->rested_ns > now_ns ? own->rested_ns : now_ns) + self->interval_ns;
    int64_t wait_ns = rested_ns - self->burst_ns - now_ns;
    if (wait_ns <= 0) {
        own->rested_ns = rested_ns;
    }
    pthread_mutex_unlock(&self->lock);
    return wait_ns > 0 ? wait_ns : 0;
}
