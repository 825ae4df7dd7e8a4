#include "hosts/spares.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/memory.h"

struct spares {
    host_maker *make;
    void *context;
    pthread_t thread;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    bool is_wanted; /* until a start fails; the match that next does without reports the cause */
    bool is_stopping;
    int capacity, first, count; /* of the ring */
    host **ring;
};

static void *refill(void *argument) {
    spares *self = argument;
    pthread_mutex_lock(&self->lock);
    while (!self->is_stopping) {
        if (self->count == self->capacity || !self->is_wanted) {
            pthread_cond_wait(&self->changed, &self->lock);
            continue;
        }
        pthread_mutex_unlock(&self->lock);
        failure ignored;
        host *fresh = self->make(self->context, &ignored);
        pthread_mutex_lock(&self->lock);
        self->is_wanted = fresh != NULL;
        if (fresh != NULL) {
            self->ring[(self->first + self->count++) % self->capacity] = fresh;
        }
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

static host *take_oldest(spares *self) {
    host *oldest = NULL;
    pthread_mutex_lock(&self->lock);
    if (self->count > 0) {
        oldest = self->ring[self->first];
        self->first = (self->first + 1) % self->capacity;
        self->count--;
    }
    self->is_wanted = true;
    pthread_cond_signal(&self->changed);
    pthread_mutex_unlock(&self->lock);
    return oldest;
}

host *spares_take(spares *self) {
    host *oldest = take_oldest(self);
    if (oldest != NULL && host_has_ended(oldest)) { /* killed while it waited */
        host_stop(oldest);
        return NULL;
    }
    return oldest;
}

static void release(spares *self) {
    for (host *unused; (unused = take_oldest(self)) != NULL;) {
        host_stop(unused);
    }
    pthread_cond_destroy(&self->changed);
    pthread_mutex_destroy(&self->lock);
    free(self->ring);
    free(self);
}

spares *spares_create(int count, host_maker *make, void *context, failure *why) {
    spares *self = memory_new(1, sizeof *self);
    *self = (spares){.make = make, .context = context, .is_wanted = true, .capacity = count};
    self->ring = memory_new((size_t)count, sizeof(host *));
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->changed, NULL);
    errno = pthread_create(&self->thread, NULL, refill, self);
    if (errno != 0) {
        failure_set_errno(why, "cannot start a thread");
        release(self);
        return NULL;
    }
    return self;
}

void spares_destroy(spares *self) {
    if (self != NULL) {
        pthread_mutex_lock(&self->lock);
        self->is_stopping = true;
        pthread_cond_signal(&self->changed);
        pthread_mutex_unlock(&self->lock);
        pthread_join(self->thread, NULL);
        release(self);
    }
}
