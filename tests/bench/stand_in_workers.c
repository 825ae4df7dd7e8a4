/*
 * A worker process that plays nothing, for workers.py. Each slot claims a match of two, stores
 * recorded rounds as its own, and seals made-up scores. Slots claim one at a time, and sleep until
 * a match is announced, as real ones do. At the end it prints, as JSON, where their time went.
 *
 * Usage: stand_in_workers DATABASE FOLDER ROUNDS SLOTS SECONDS
 */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/features.h"
#include "events/event_bus.h"
#include "events/wakeup.h"
#include "matches/matches.h"
#include "matches/queue.h"
#include "play/settings.h"
#include "recording/recording.h"

enum { LEASE_S = 30, RENEWAL_S = 5, LONGEST_NAP_S = 5, MAX_RECORDING_BYTES = 16 << 20 };

typedef enum {
    STEP_CLAIM,
    STEP_MISS,
    STEP_NAP,
    STEP_ROUND,
    STEP_RENEW,
    STEP_SEAL,
    STEP_COUNT
} step;

static const char *const STEP_NAMES[STEP_COUNT] = {"claims a match",   "finds none",
                                                   "sleeps",           "stores a round",
                                                   "renews its lease", "seals a result"};

typedef struct {
    buffer recording;
    int turns;
} recorded_round;

typedef struct {
    const char *url;
    recorded_round *rounds;
    int round_count;
    int64_t end_ns;
} bench_plan;

typedef struct {
    const bench_plan *plan;
    pthread_t thread;
    database *db;
    worker_profile profile;
    int64_t step_began_ns, counts[STEP_COUNT], spent_ns[STEP_COUNT];
} stand_in;

static void insist(bool went_well, const failure *why) {
    if (!went_well) {
        fprintf(stderr, "stand_in_workers: %s\n", why->message);
        _exit(1);
    }
}

static void end_step(stand_in *self, step done) {
    int64_t now_ns = clock_now_ns();
    self->counts[done]++;
    self->spent_ns[done] += now_ns - self->step_began_ns;
    self->step_began_ns = now_ns;
}

static match_result made_up_result(match_claim claim) {
    int64_t lead = 1 + claim.match_id * 7919 % 2000;
    return (match_result){.entrant_count = 2,
                          .entrants = {{.rank = 1, .card = {.total = 3000 + lead, .firsts = 1}},
                                       {.rank = 2, .card = {.total = 3000 - lead}}}};
}

static void store_match(stand_in *self, match_claim claim) {
    failure why;
    match_result result = made_up_result(claim);
    int64_t renewed_ns = self->step_began_ns;
    for (int i = 0; i < self->plan->round_count; i++) {
        const recorded_round *recorded = &self->plan->rounds[i];
        round_result round = {.round = i + 1,
                              .turns = recorded->turns,
                              .entrant_count = result.entrant_count,
                              .entrants = result.entrants};
        insist(queue_add_round(self->db, claim, &round, buffer_bytes(&recorded->recording), &why),
               &why);
        end_step(self, STEP_ROUND);
        if (self->step_began_ns - renewed_ns > RENEWAL_S * SECOND_NS) {
            insist(lease_renew(self->db, match_lease(claim), &why), &why);
            end_step(self, STEP_RENEW);
            renewed_ns = self->step_began_ns;
        }
    }
    finished_match match = {
        .claim = claim, .result = &result, .rules_version = rule_set_version(RULES_CLASSIC)};
    insist(queue_seal(self->db, SEAL_STEPS, &match, &why), &why);
    end_step(self, STEP_SEAL);
}

static match_claim claim_match(stand_in *self) {
    static pthread_mutex_t claiming = PTHREAD_MUTEX_INITIALIZER;
    failure why;
    match_claim claim;
    json_t *remote_bots = json_array();
    pthread_mutex_lock(&claiming);
    insist(queue_claim(self->db, &self->profile, remote_bots, &claim, &why), &why);
    pthread_mutex_unlock(&claiming);
    json_decref(remote_bots);
    end_step(self, claim.match_id == 0 ? STEP_MISS : STEP_CLAIM);
    return claim;
}

static void *work(void *argument) {
    stand_in *self = argument;
    wakeup *queued = wakeup_open(WAKEUP_ANY_MATCH, WAKEUP_STATE(MATCH_QUEUED));
    self->step_began_ns = clock_now_ns();
    while (self->step_began_ns < self->plan->end_ns) {
        match_claim claim = claim_match(self);
        if (claim.match_id == 0) {
            wakeup_wait(queued, LONGEST_NAP_S * SECOND_NS);
            end_step(self, STEP_NAP);
        } else {
            store_match(self, claim);
        }
    }
    wakeup_close(queued);
    return NULL;
}

static recorded_round read_round(const char *folder, int number) {
    failure why;
    recorded_round round = {0};
    char *path = text_format("%s/%d.tkr", folder, number);
    insist(file_read(path, MAX_RECORDING_BYTES, &round.recording, &why), &why);
    free(path);
    playback *reader = playback_open(buffer_bytes(&round.recording), &why);
    insist(reader != NULL, &why);
    round.turns = playback_turn_count(reader);
    playback_close(reader);
    return round;
}

static void print_steps(const stand_in *workers, int worker_count) {
    json_t *steps = json_object();
    for (step each = 0; each < STEP_COUNT; each++) {
        json_int_t count = 0;
        double seconds = 0;
        for (int i = 0; i < worker_count; i++) {
            count += workers[i].counts[each];
            seconds += (double)workers[i].spent_ns[each] / SECOND_NS;
        }
        json_object_set_new(steps, STEP_NAMES[each],
                            json_pack("{sI sf}", "count", count, "seconds", seconds));
    }
    json_dumpf(steps, stdout, 0);
    json_decref(steps);
}

static void run_workers(bench_plan *plan, int count, int seconds) {
    failure why;
    stand_in *workers = memory_new((size_t)count, sizeof *workers);
    plan->end_ns = clock_now_ns() + seconds * SECOND_NS;
    database *db = db_open(plan->url, count, &why);
    insist(db != NULL, &why);
    insist(event_bus_start(db, &why), &why);
    for (int i = 0; i < count; i++) {
        workers[i] = (stand_in){.plan = plan,
                                .db = db,
                                .profile = {.name = text_format("stand-in-%d", getpid()),
                                            .sandbox = "namespaces",
                                            .lease_s = LEASE_S}};
        insist(pthread_create(&workers[i].thread, NULL, work, &workers[i]) == 0 ||
                   FAIL(&why, FAILURE_SYSTEM, "cannot start a thread"),
               &why);
    }
    for (int i = 0; i < count; i++) {
        pthread_join(workers[i].thread, NULL);
        free(workers[i].profile.name);
    }
    print_steps(workers, count);
    event_bus_stop();
    db_close(db);
    free(workers);
}

static int number_of(const char *text) {
    return (int)strtol(text, NULL, 10);
}

int main(int argc, char **argv) {
    if (argc != 6) {
        fputs("Usage: stand_in_workers DATABASE FOLDER ROUNDS SLOTS SECONDS\n", stderr);
        return 2;
    }
    bench_plan plan = {.url = argv[1], .round_count = number_of(argv[3])};
    plan.rounds = memory_new((size_t)plan.round_count, sizeof *plan.rounds);
    for (int i = 0; i < plan.round_count; i++) {
        plan.rounds[i] = read_round(argv[2], i + 1);
    }
    run_workers(&plan, number_of(argv[4]), number_of(argv[5]));
    for (int i = 0; i < plan.round_count; i++) {
        buffer_free(&plan.rounds[i].recording);
    }
    free(plan.rounds);
    return 0;
}
