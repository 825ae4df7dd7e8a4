#include "events/wakeup.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/queue.h>

#include "base/clock.h"
#include "base/memory.h"

struct wakeup {
    TAILQ_ENTRY(wakeup) link;
    int64_t match_id;
    unsigned states;
    pthread_cond_t changed;
    bool has_fired;
};

/* The lock guards the list, and each wakeup in it. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static TAILQ_HEAD(, wakeup) wakeups = TAILQ_HEAD_INITIALIZER(wakeups);

wakeup *wakeup_open(int64_t match_id, unsigned states) {
    wakeup *self = memory_new(1, sizeof *self);
    *self = (wakeup){.match_id = match_id, .states = states, .changed = PTHREAD_COND_INITIALIZER};
    pthread_mutex_lock(&lock);
    TAILQ_INSERT_TAIL(&wakeups, self, link);
    pthread_mutex_unlock(&lock);
    return self;
}

void wakeup_close(wakeup *self) {
    pthread_mutex_lock(&lock);
    TAILQ_REMOVE(&wakeups, self, link);
    pthread_mutex_unlock(&lock);
    pthread_cond_destroy(&self->changed);
    free(self);
}

bool wakeup_wait(wakeup *self, int64_t timeout_ns) {
    struct timespec deadline = clock_timespec(clock_now_ns() + timeout_ns);
    pthread_mutex_lock(&lock);
    for (int error = 0; !self->has_fired && error == 0;) {
        error = pthread_cond_clockwait(&self->changed, &lock, CLOCK_MONOTONIC, &deadline);
    }
    bool has_fired = self->has_fired;
    self->has_fired = false;
    pthread_mutex_unlock(&lock);
    return has_fired;
}

static void fire_locked(wakeup *self) {
    self->has_fired = true;
    pthread_cond_signal(&self->changed);
}

void wakeup_signal(wakeup *self) {
    pthread_mutex_lock(&lock);
    fire_locked(self);
    pthread_mutex_unlock(&lock);
}

void wakeup_announce(int64_t match_id, unsigned states) {
    pthread_mutex_lock(&lock);
    wakeup *each = NULL;
    TAILQ_FOREACH(each, &wakeups, link) {
        bool concerned = each->match_id == match_id || each->match_id == WAKEUP_ANY_MATCH ||
                         match_id == WAKEUP_ANY_MATCH;
        if (concerned && (each->states & states) != 0) {
            fire_locked(each);
        }
    }
    pthread_mutex_unlock(&lock);
}
