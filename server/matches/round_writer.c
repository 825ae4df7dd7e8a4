#include "matches/round_writer.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/queue.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"

typedef struct unstored_round {
    STAILQ_ENTRY(unstored_round) place;
    round_copy round;
    buffer recording;
} unstored_round;

struct round_writer {
    database *db;
    match_claim claim;
    db_retry *waiting;
    pthread_t thread;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    STAILQ_HEAD(, unstored_round) rounds; /* the first stays while it is being stored */
    bool is_finishing, has_failed;
    failure cause;
};

static bool store_round(round_writer *self, const unstored_round *next, failure *why) {
    int64_t since_ns = clock_now_ns();
    bool good = true;
    while (good && !queue_add_round(self->db, self->claim, &next->round.result,
                                    buffer_bytes(&next->recording), why)) {
        good = db_retry_allows(self->waiting, since_ns, why);
    }
    return good;
}

/* Returns NULL once there will be no more. */
static unstored_round *await_round(round_writer *self) {
    pthread_mutex_lock(&self->lock);
    while (STAILQ_EMPTY(&self->rounds) && !self->is_finishing) {
        pthread_cond_wait(&self->changed, &self->lock);
    }
    unstored_round *next = STAILQ_FIRST(&self->rounds);
    pthread_mutex_unlock(&self->lock);
    return next;
}

/* Only this thread writes `has_failed` and `cause`, so it reads them without the lock. */
static void *store_rounds(void *argument) {
    round_writer *self = argument;
    log_about((log_subject){.match_id = self->claim.match_id, .attempt = self->claim.attempt});
    for (unstored_round *next; (next = await_round(self)) != NULL;) {
        bool has_failed = self->has_failed || !store_round(self, next, &self->cause);
        pthread_mutex_lock(&self->lock);
        self->has_failed = has_failed;
        STAILQ_REMOVE_HEAD(&self->rounds, place);
        pthread_cond_broadcast(&self->changed);
        pthread_mutex_unlock(&self->lock);
        round_copy_free(&next->round);
        buffer_free(&next->recording);
        free(next);
    }
    return NULL;
}

round_writer *round_writer_start(database *db, match_claim claim, db_retry *waiting, failure *why) {
    round_writer *self = memory_new(1, sizeof *self);
    *self = (round_writer){.db = db,
                           .claim = claim,
                           .waiting = waiting,
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .changed = PTHREAD_COND_INITIALIZER};
    STAILQ_INIT(&self->rounds);
    errno = pthread_create(&self->thread, NULL, store_rounds, self);
    if (errno != 0) {
        failure_set_errno(why, "cannot start a thread");
        free(self);
        return NULL;
    }
    return self;
}

static bool unlock_and_report(round_writer *self, failure *why) {
    bool has_failed = self->has_failed;
    if (has_failed) {
        *why = self->cause;
    }
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
    return !has_failed;
}

bool round_writer_add(round_writer *self, const round_result *round, bytes recording,
                      failure *why) {
    unstored_round *copy = memory_new(1, sizeof *copy);
    round_copy_set(&copy->round, round);
    buffer_append(&copy->recording, recording.data, recording.size);
    pthread_mutex_lock(&self->lock);
    STAILQ_INSERT_TAIL(&self->rounds, copy, place);
    return unlock_and_report(self, why);
}

bool round_writer_await(round_writer *self, failure *why) {
    pthread_mutex_lock(&self->lock);
    while (!STAILQ_EMPTY(&self->rounds)) {
        pthread_cond_wait(&self->changed, &self->lock);
    }
    return unlock_and_report(self, why);
}

bool round_writer_finish(round_writer *self, failure *why) {
    bool stored = round_writer_await(self, why);
    pthread_mutex_lock(&self->lock);
    self->is_finishing = true;
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
    pthread_join(self->thread, NULL);
    free(self);
    return stored;
}
