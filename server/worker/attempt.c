#include "worker/attempt.h"

#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "replay/recording.h"
#include "worker/examiner.h"
#include "worker/lineup.h"

/* Waiting costs nothing: if the match was taken away meanwhile, the next write says so. */
#define PATIENCE_NS (600 * SECOND_NS)
enum { RETRY_DELAY_US = 200000, FULL_DISK_DELAY_US = 1000000 };

typedef struct {
    const attempt_setup *setup;
    lineup bots;
    recorder *recorder;
    examiner trial;
    match_result result;
    bool has_waited, has_reported_full; /* for the database; of its disk */
} attempt;

/*
 * After a failed query: pauses, and says whether to try again. A restart should cost no match. Nor
 * should a full disk, which lasts until somebody makes room, and would fail each match in turn.
 */
static bool worth_retrying(attempt *self, int64_t since_ns, const failure *why) {
    bool is_full = store_is_full(why);
    if (why->kind != FAILURE_UNAVAILABLE || *self->setup->stop ||
        (clock_now_ns() - since_ns > PATIENCE_NS && !is_full)) {
        return false;
    }
    if (is_full && !self->has_reported_full) {
        log_error("match %lld: waiting for room: %s", (long long)self->setup->claim.match_id,
                  why->message);
        self->has_reported_full = true;
    }
    self->has_waited = true;
    usleep(is_full ? FULL_DISK_DELAY_US : RETRY_DELAY_US);
    return true;
}

static void record_frame(void *context, const frame *world) {
    const attempt *self = context;
    recorder_add(self->recorder, world);
}

static bool keep_round(void *context, const round_result *round, failure *why) {
    attempt *self = context;
    const attempt_setup *setup = self->setup;
    if (setup->claim.is_trial) {
        examiner_read_round(&self->trial, round);
    }
    int64_t since_ns = clock_now_ns();
    buffer chunk = {0};
    bool good = recorder_finish_round(self->recorder, &chunk, why);
    while (good && !store_add_round(setup->db, setup->claim, round, buffer_bytes(&chunk), why)) {
        good = worth_retrying(self, since_ns, why);
    }
    buffer_free(&chunk);
    return good;
}

static bool load(attempt *self, failure *why) {
    const attempt_setup *setup = self->setup;
    int64_t since_ns = clock_now_ns();
    bool good = true;
    while (good && !lineup_load(setup->db, setup->jars, setup->claim.match_id, setup->remote_bots,
                                &self->bots, why)) {
        lineup_free(&self->bots);
        good = worth_retrying(self, since_ns, why);
    }
    return good;
}

static bool play(attempt *self, failure *why) {
    const attempt_setup *setup = self->setup;
    match_observer observer = {
        .context = self, .on_frame = record_frame, .on_round = keep_round, .stop = setup->stop};
    return load(self, why) &&
           match_play(setup->pool, &self->bots.plan, &observer, &self->result, why);
}

static bool store_result(attempt *self, failure *why) {
    const attempt_setup *setup = self->setup;
    if (setup->claim.is_trial) {
        trial_findings findings = examiner_conclude(&self->trial, &self->result);
        if (!store_add_findings(setup->db, setup->claim, &findings, why)) {
            return false;
        }
    }
    const char *rules_version = lineup_rules_version(&self->bots);
    return store_finish_match(setup->db, setup->claim, &self->result, rules_version, why);
}

static bool seal(attempt *self, failure *why) {
    int64_t since_ns = clock_now_ns();
    bool good = true;
    while (good && !store_result(self, why)) {
        good = worth_retrying(self, since_ns, why);
    }
    return good;
}

/* Takes NULL for a match that is handed back. */
static bool let_go(attempt *self, const failure *cause, failure *why) {
    const attempt_setup *setup = self->setup;
    int64_t since_ns = clock_now_ns();
    bool good = true;
    while (good && !(cause == NULL ? store_hand_back_match(setup->db, setup->claim, why)
                                   : store_lose_attempt(setup->db, setup->claim, cause, why))) {
        good = worth_retrying(self, since_ns, why);
    }
    return good;
}

static void give_up(attempt *self, const failure *cause) {
    const attempt_setup *setup = self->setup;
    long long id = setup->claim.match_id;
    /* The wait counted towards its time limit, so passing that is not held against the match. */
    bool stopped = *setup->stop || (self->has_waited && cause->kind == FAILURE_TOO_LARGE);
    failure why;
    bool noted = let_go(self, stopped ? NULL : cause, &why);
    if (!noted && why.kind == FAILURE_CONFLICT) {
        log_info("match %lld: stopped: %s", id, why.message);
    } else if (!noted && stopped) {
        log_warning("match %lld: cannot hand it back: %s", id, why.message);
    } else if (stopped) {
        log_info("match %lld: handed back to the queue", id);
    } else {
        log_error("match %lld: attempt %d failed: %s", id, setup->claim.attempt, cause->message);
    }
}

void attempt_run(const attempt_setup *setup) {
    long long id = setup->claim.match_id;
    log_subject outer = log_about((log_subject){.match_id = id, .attempt = setup->claim.attempt});
    int64_t started_ns = clock_now_ns();
    log_info("match %lld: starting attempt %d%s", id, setup->claim.attempt,
             setup->claim.is_trial ? " at a trial" : "");

    attempt self = {.setup = setup, .recorder = recorder_create()};
    failure why = {0};
    /* Whatever stopped us may have reached the robots too, so such a result is not trusted. */
    if (play(&self, &why) && !*setup->stop && seal(&self, &why)) {
        log_info("match %lld: finished, %lld turns in %.1f s", id, (long long)self.result.turns,
                 (double)(clock_now_ns() - started_ns) / SECOND_NS);
    } else {
        give_up(&self, &why);
    }
    examiner_free(&self.trial);
    recorder_destroy(self.recorder);
    lineup_free(&self.bots);
    log_about(outer);
}
