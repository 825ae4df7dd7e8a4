#include "base/ticker.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"

struct ticker {
    int64_t pause_ns;
    ticker_chore *chore;
    void *context;
    sem_t stop;
    pthread_t thread;
};

static void *run(void *argument) {
    ticker *self = argument;
    struct timespec deadline;
    do {
        bool has_more = self->chore(self->context);
        deadline = clock_timespec(clock_now_ns() + (has_more ? 0 : self->pause_ns));
    } while (sem_clockwait(&self->stop, CLOCK_MONOTONIC, &deadline) != 0);
    return NULL;
}

ticker *ticker_start(int64_t pause_ns, ticker_chore *chore, void *context, failure *why) {
    ticker *self = memory_new(1, sizeof *self);
    *self = (ticker){.pause_ns = pause_ns, .chore = chore, .context = context};
    sem_init(&self->stop, 0, 0);
    errno = pthread_create(&self->thread, NULL, run, self);
    if (errno != 0) {
        failure_set_errno(why, "cannot start a thread");
        free(self);
        return NULL;
    }
    return self;
}

void ticker_stop(ticker *self) {
    if (self != NULL) {
        sem_post(&self->stop);
        pthread_join(self->thread, NULL);
        sem_destroy(&self->stop);
        free(self);
    }
}
