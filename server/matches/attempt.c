#include "matches/attempt.h"

#include "base/buffer.h"
#include "base/clock.h"
#include "base/log.h"
#include "db/db_retry.h"
#include "jobs/lease.h"
#include "matches/lineup.h"
#include "matches/reruns.h"
#include "matches/round_writer.h"
#include "matches/trial_report.h"
#include "play/match.h"
#include "play/result.h"
#include "recording/recording.h"

typedef struct {
    const attempt_setup *setup;
    lineup bots;
    recorder *recorder;
    trial_report trial;
    match_result result;
    memory_change changes[MAX_SEATS];
    size_t change_count;
    stats_counter stats;
    json_t *script;
    parting difference;
    db_retry waiting;
    round_writer *rounds;
} attempt;

static void record_frame(void *context, const frame *world) {
    attempt *self = context;
    recorder_add(self->recorder, world);
    if (self->setup->claim.is_trial) {
        trial_report_add_frame(&self->trial, world);
    }
}

/* The round writer must be idle, since it shares `waiting`. */
static bool compare_round(attempt *self, const round_result *round, bytes recording, failure *why) {
    int64_t since_ns = clock_now_ns();
    bool good = true;
    while (good && self->bots.original_id != 0 &&
           !rerun_compare_round(self->setup->db, self->bots.original_id, round, recording,
                                &self->difference, why)) {
        good = db_retry_allows(&self->waiting, since_ns, why);
    }
    return good;
}

static bool keep_round(void *context, const round_result *round, failure *why) {
    attempt *self = context;
    if (self->setup->claim.is_trial) {
        trial_report_add_round(&self->trial, round);
    }
    /* Rounds pile up only for an outside server, which would play on without our bots. */
    bool may_wait = self->bots.plan.outside == NULL;
    buffer chunk = {0};
    bool good = recorder_finish_round(self->recorder, &chunk, why) &&
                (!may_wait || round_writer_await(self->rounds, why)) &&
                compare_round(self, round, buffer_bytes(&chunk), why) &&
                round_writer_add(self->rounds, round, buffer_bytes(&chunk), why);
    buffer_free(&chunk);
    return good;
}

static void keep_saved_data(void *context, int entrant, const file_set *data) {
    attempt *self = context;
    const match_plan *plan = &self->bots.plan;
    memory_change *change = &self->changes[self->change_count++];
    *change = (memory_change){plan->entrants[entrant], entrant, &plan->saved_data[entrant], {0}};
    file_set_add_all(&change->after, data);
}

static void keep_script(void *context, const match_script *script) {
    attempt *self = context;
    self->script = script->is_cut_short ? json_null()
                                        : script_json(script, match_count_seats(&self->bots.plan));
}

static bool load(attempt *self, failure *why) {
    const attempt_setup *setup = self->setup;
    int64_t since_ns = clock_now_ns();
    bool good = true;
    while (good && !lineup_load(setup->db, setup->jars, setup->claim.match_id, setup->remote_bots,
                                &self->bots, why)) {
        lineup_free(&self->bots);
        good = db_retry_allows(&self->waiting, since_ns, why);
    }
    return good;
}

static bool play(attempt *self, failure *why) {
    const attempt_setup *setup = self->setup;
    match_observer observer = {.context = self,
                               .on_frame = record_frame,
                               .on_round = keep_round,
                               .on_script = keep_script,
                               .stats = &self->stats,
                               .stop = setup->stop};
    observer.on_saved_data = self->bots.has_memory ? keep_saved_data : NULL;
    self->rounds = round_writer_start(setup->db, setup->claim, &self->waiting, why);
    if (self->rounds == NULL) {
        return false;
    }
    bool played = match_play(setup->supply, &self->bots.plan, &observer, &self->result, why);
    bool stored = round_writer_finish(self->rounds, why); /* if both fail, this came first */
    return played && stored;
}

static bool store_result(attempt *self, failure *why) {
    const attempt_setup *setup = self->setup;
    trial_findings findings = trial_report_conclude(&self->trial, &self->result);
    finished_match match = {setup->claim,
                            &self->result,
                            lineup_rules_version(&self->bots),
                            setup->claim.is_trial ? &findings : NULL,
                            self->changes,
                            self->change_count,
                            &self->bots.plan,
                            &self->stats,
                            self->script,
                            self->bots.original_id != 0 ? &self->difference : NULL};
    return queue_seal(setup->db, setup->seal_steps, &match, why);
}

static bool seal(attempt *self, failure *why) {
    int64_t since_ns = clock_now_ns();
    bool good = true;
    while (good && !store_result(self, why)) {
        good = db_retry_allows(&self->waiting, since_ns, why);
    }
    return good;
}

/* Takes NULL for a match that is handed back. */
static bool let_go(attempt *self, const failure *cause, failure *why) {
    const attempt_setup *setup = self->setup;
    int64_t since_ns = clock_now_ns();
    bool good = true;
    while (good &&
           !(cause == NULL ? lease_hand_back(setup->db, match_lease(setup->claim), why)
                           : lease_fail(setup->db, match_lease(setup->claim), cause, why))) {
        good = db_retry_allows(&self->waiting, since_ns, why);
    }
    return good;
}

static void give_up(attempt *self, const failure *cause) {
    const attempt_setup *setup = self->setup;
    long long id = setup->claim.match_id;
    /* The wait may have used up its time limit, so passing that is not held against the match. */
    bool stopped = *setup->stop || (self->waiting.has_waited && cause->code == CODE_TIME_LIMIT);
    failure why;
    bool noted = let_go(self, stopped ? NULL : cause, &why);
    if (!noted && why.code == CODE_LEASE_LOST) {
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

    attempt self = {.setup = setup,
                    .recorder = recorder_create(),
                    .waiting = {.match_id = id, .stop = setup->stop}};
    failure why = {0};
    /* Whatever stopped us may have reached the robots too, so such a result is not trusted. */
    if (load(&self, &why) && play(&self, &why) && !*setup->stop && seal(&self, &why)) {
        log_info("match %lld: finished, %lld turns in %.1f s", id, (long long)self.result.turns,
                 (double)(clock_now_ns() - started_ns) / SECOND_NS);
    } else {
        give_up(&self, &why);
    }
    for (size_t i = 0; i < self.change_count; i++) {
        file_set_free(&self.changes[i].after);
    }
    json_decref(self.script);
    stats_counter_free(&self.stats);
    trial_report_free(&self.trial);
    recorder_destroy(self.recorder);
    lineup_free(&self.bots);
    log_about(outer);
}
