#include "worker/scribe.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"

struct scribe {
    store *db;
    match_claim claim;
    patience *waiting;
    pthread_t thread;
    bool is_writing;

    /* The thread's, while it runs. */
    round_copy round;
    buffer recording;
    bool has_failed;
    failure cause;
};

scribe *scribe_create(store *db, match_claim claim, patience *waiting) {
    scribe *self = memory_new(1, sizeof *self);
    *self = (scribe){.db = db, .claim = claim, .waiting = waiting};
    return self;
}

static void *write_round(void *argument) {
    scribe *self = argument;
    log_about((log_subject){.match_id = self->claim.match_id, .attempt = self->claim.attempt});
    int64_t since_ns = clock_now_ns();
    while (!self->has_failed && !store_add_round(self->db, self->claim, &self->round.result,
                                                 buffer_bytes(&self->recording), &self->cause)) {
        self->has_failed = !patience_allows_retry(self->waiting, since_ns, &self->cause);
    }
    return NULL;
}

bool scribe_begin(scribe *self, const round_result *round, bytes recording, failure *why) {
    if (!scribe_await(self, why)) {
        return false;
    }
    round_copy_set(&self->round, round);
    self->recording.size = 0;
    buffer_append(&self->recording, recording.data, recording.size);
    self->is_writing = pthread_create(&self->thread, NULL, write_round, self) == 0;
    if (!self->is_writing) { /* a shortage of threads need not cost the match */
        write_round(self);
    }
    return true;
}

bool scribe_await(scribe *self, failure *why) {
    if (self->is_writing) {
        pthread_join(self->thread, NULL);
        self->is_writing = false;
    }
    if (self->has_failed) {
        *why = self->cause;
    }
    return !self->has_failed;
}

void scribe_destroy(scribe *self) {
    assert(!self->is_writing);
    round_copy_free(&self->round);
    buffer_free(&self->recording);
    free(self);
}
