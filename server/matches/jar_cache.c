#include "matches/jar_cache.h"

#include <pthread.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

#include "base/memory.h"

typedef struct cached_jar {
    TAILQ_ENTRY(cached_jar) place;
    jar_hash hash;
    size_t size;
    uint8_t content[];
} cached_jar;

struct jar_cache {
    pthread_mutex_t lock;
    size_t limit_bytes, used_bytes;
    TAILQ_HEAD(, cached_jar) jars; /* the one unused for longest first */
};

jar_cache *jar_cache_create(size_t limit_bytes) {
    jar_cache *self = memory_new(1, sizeof *self);
    pthread_mutex_init(&self->lock, NULL);
    self->limit_bytes = limit_bytes;
    TAILQ_INIT(&self->jars);
    return self;
}

static void shrink_to(jar_cache *self, size_t size) {
    for (cached_jar *oldest = TAILQ_FIRST(&self->jars);
         oldest != NULL && self->used_bytes > size;) {
        cached_jar *next = TAILQ_NEXT(oldest, place);
        TAILQ_REMOVE(&self->jars, oldest, place);
        self->used_bytes -= oldest->size;
        free(oldest);
        oldest = next;
    }
}

void jar_cache_destroy(jar_cache *self) {
    shrink_to(self, 0);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

/* A few thousand comparisons are nothing beside starting a JVM. */
static cached_jar *find(const jar_cache *self, const jar_hash *hash) {
    cached_jar *each = TAILQ_FIRST(&self->jars);
    while (each != NULL && memcmp(&each->hash, hash, sizeof *hash) != 0) {
        each = TAILQ_NEXT(each, place);
    }
    return each;
}

bool jar_cache_get(jar_cache *self, const jar_hash *hash, buffer *out) {
    pthread_mutex_lock(&self->lock);
    cached_jar *found = find(self, hash);
    if (found != NULL) {
        buffer_append(out, found->content, found->size);
        TAILQ_REMOVE(&self->jars, found, place);
        TAILQ_INSERT_TAIL(&self->jars, found, place);
    }
    pthread_mutex_unlock(&self->lock);
    return found != NULL;
}

void jar_cache_put(jar_cache *self, bytes jar) {
    if (jar.size == 0 || jar.size > self->limit_bytes) {
        return;
    }
    jar_hash hash;
    crypto_hash_sha256(hash.sha256, jar.data, jar.size);
    pthread_mutex_lock(&self->lock);
    if (find(self, &hash) == NULL) {
        shrink_to(self, self->limit_bytes - jar.size);
        cached_jar *added = memory_new(1, sizeof *added + jar.size);
        added->hash = hash;
        added->size = jar.size;
        memcpy(added->content, jar.data, jar.size);
        TAILQ_INSERT_TAIL(&self->jars, added, place);
        self->used_bytes += jar.size;
    }
    pthread_mutex_unlock(&self->lock);
}
