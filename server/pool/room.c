#include "pool/room.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "peerhost/placement.h"

#define STOP_CHECK_NS (50 * MILLISECOND_NS)

struct room {
    int memory_mb;
    bool may_pin;
    cpu_set_t cores;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    LIST(const berth *) waiting;
    int used_mb, match_count;
    int matches_on[CPU_SETSIZE];
    bool has_warned;
};

room *room_create(int memory_mb, bool may_pin) {
    room *self = memory_new(1, sizeof *self);
    self->memory_mb = memory_mb;
    self->may_pin = may_pin && sched_getaffinity(0, sizeof self->cores, &self->cores) == 0;
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->changed, NULL);
    return self;
}

void room_destroy(room *self) {
    if (self != NULL) {
        pthread_cond_destroy(&self->changed);
        pthread_mutex_destroy(&self->lock);
        free(self->waiting.items);
        free(self);
    }
}

static bool may_enter(const room *self, const berth *place) {
    return self->waiting.items[0] == place &&
           (self->match_count == 0 || self->used_mb + place->memory_mb <= self->memory_mb);
}

static void stop_waiting(room *self, const berth *place) {
    size_t kept = 0;
    for (size_t i = 0; i < self->waiting.count; i++) {
        if (self->waiting.items[i] != place) {
            self->waiting.items[kept++] = self->waiting.items[i];
        }
    }
    self->waiting.count = kept;
    pthread_cond_broadcast(&self->changed);
}

bool room_enter(room *self, int memory_mb, const atomic_bool *stop, berth *place, failure *why) {
    *place = (berth){.memory_mb = memory_mb, .core = ROOM_ANY_CORE};
    pthread_mutex_lock(&self->lock);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    LIST_ADD(&self->waiting, place);
    while (!may_enter(self, place) && (stop == NULL || !*stop)) {
        if (!self->has_warned) {
            self->has_warned = true;
            log_warning("a match waits for memory; to play more at once, raise --total-memory or "
                        "lower --robot-memory");
        }
        struct timespec deadline = clock_timespec(clock_now_ns() + STOP_CHECK_NS);
        pthread_cond_clockwait(&self->changed, &self->lock, CLOCK_MONOTONIC, &deadline);
    }
    if (may_enter(self, place)) {
        place->owner = self;
        self->used_mb += memory_mb;
        self->match_count++;
    }
    stop_waiting(self, place);
    pthread_mutex_unlock(&self->lock);
    return place->owner != NULL || FAIL(why, FAILURE_UNAVAILABLE, "the match was stopped");
}

/* Ties go to where the thread is, which the kernel chose knowing of other processes too. */
static int emptiest_core(const room *self) {
    int best = sched_getcpu();
    bool is_valid = best >= 0 && best < CPU_SETSIZE && CPU_ISSET(best, &self->cores);
    best = is_valid ? best : ROOM_ANY_CORE;
    for (int core = 0; core < CPU_SETSIZE; core++) {
        if (CPU_ISSET(core, &self->cores) &&
            (best == ROOM_ANY_CORE || self->matches_on[core] < self->matches_on[best])) {
            best = core;
        }
    }
    return best;
}

static void choose_core(berth *place, bool is_staying) {
    room *self = place->owner;
    int before = place->core;
    pthread_mutex_lock(&self->lock);
    if (before != ROOM_ANY_CORE) {
        self->matches_on[before]--;
    }
    bool is_crowded = self->may_pin && 2 * self->match_count > CPU_COUNT(&self->cores);
    place->core = is_staying && is_crowded ? emptiest_core(self) : ROOM_ANY_CORE;
    if (place->core != ROOM_ANY_CORE) {
        self->matches_on[place->core]++;
    }
    pthread_mutex_unlock(&self->lock);
    if (place->core != before) {
        placement_move(place->core, &self->cores);
    }
}

void room_settle(berth *place) {
    choose_core(place, true);
}

void room_leave(berth *place) {
    room *self = place->owner;
    if (self != NULL) {
        choose_core(place, false);
        pthread_mutex_lock(&self->lock);
        self->used_mb -= place->memory_mb;
        self->match_count--;
        pthread_cond_broadcast(&self->changed);
        pthread_mutex_unlock(&self->lock);
        place->owner = NULL;
    }
}
