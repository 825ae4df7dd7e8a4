#include "workbench/match_pool.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"

enum { TERMINAL_REDRAW_S = 1, LOG_LINE_S = 30 };

typedef struct {
    const workbench *bench;
    const pool_owner *owner;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    int playing;
    atomic_bool is_over;
    bool has_failed;
    failure cause;
} match_pool;

/* These three are called with the lock held. */

static bool await_match(match_pool *self, local_match *next) {
    *next = (local_match){0};
    while (!self->is_over && !self->owner->choose(self->owner->context, next)) {
        if (self->playing == 0) {
            self->is_over = true;
        } else {
            pthread_cond_wait(&self->changed, &self->lock);
        }
    }
    return !self->is_over;
}

static void fail(match_pool *self, const failure *cause) {
    self->has_failed = true;
    self->cause = *cause;
    self->is_over = true;
}

static void play(match_pool *self, local_match *match) {
    failure why;
    self->playing++;
    pthread_mutex_unlock(&self->lock);
    bool played = local_match_play(self->bench, match, &self->is_over, &why);
    pthread_mutex_lock(&self->lock);
    self->playing--;
    if (self->is_over || !played) {
        if (!self->is_over) {
            failure_prefix(&why, "against %s", self->bench->opponents[match->opponent].label);
            fail(self, &why);
        }
        local_match_free(match);
    } else {
        self->is_over = !self->owner->take(self->owner->context, match);
    }
}

static void *play_until_over(void *argument) {
    match_pool *self = argument;
    pthread_mutex_lock(&self->lock);
    for (local_match match; await_match(self, &match);) {
        play(self, &match);
        pthread_cond_broadcast(&self->changed);
    }
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

static void show_progress_until_over(match_pool *self) {
    bool is_terminal = isatty(STDERR_FILENO);
    const char *clear = is_terminal ? "\r\033[K" : "";
    struct timespec due;
    clock_gettime(CLOCK_MONOTONIC, &due);
    due.tv_sec += TERMINAL_REDRAW_S;
    while (!self->is_over) {
        if (pthread_cond_clockwait(&self->changed, &self->lock, CLOCK_MONOTONIC, &due) != 0) {
            fputs(clear, stderr);
            self->owner->print_progress(self->owner->context, stderr);
            fputs(is_terminal ? "" : "\n", stderr);
            clock_gettime(CLOCK_MONOTONIC, &due);
            due.tv_sec += is_terminal ? TERMINAL_REDRAW_S : LOG_LINE_S;
        }
    }
    fputs(clear, stderr);
}

bool match_pool_run(const workbench *bench, const pool_owner *owner, failure *why) {
    match_pool self = {bench, owner, PTHREAD_MUTEX_INITIALIZER,
                       .changed = PTHREAD_COND_INITIALIZER};
    pthread_t *threads = memory_new((size_t)bench->thread_count, sizeof *threads);
    int started = 0;
    pthread_mutex_lock(&self.lock);
    for (; started < bench->thread_count; started++) {
        errno = pthread_create(&threads[started], NULL, play_until_over, &self);
        if (errno != 0) {
            failure_set_errno(why, "cannot start a thread");
            fail(&self, why);
            break;
        }
    }
    show_progress_until_over(&self);
    pthread_mutex_unlock(&self.lock);
    for (int i = 0; i < started; i++) {
        pthread_join(threads[i], NULL);
    }
    free(threads);
    *why = self.cause;
    return !self.has_failed;
}
