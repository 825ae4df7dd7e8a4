/*
 * Each player thread claims a match and plays it. One keeper thread renews their leases, stops
 * the players whose matches are no longer theirs, and rescues the matches of dead workers.
 */
#include "worker/worker.h"

#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "store/watch.h"
#include "store/workers.h"
#include "worker/attempt.h"

#define LONGEST_NAP_NS (5 * SECOND_NS)

/* A thread that sleeps on a watch. */
typedef struct {
    pthread_t thread;
    match_watch *watch;
    bool started;
} sleeper;

typedef struct {
    worker *owner;
    sleeper run;
    match_claim claim; /* all zeros when idle */
    atomic_bool stop;
} player;

struct worker {
    store *db;
    host_supply *supply;
    lobby *guests;
    pthread_mutex_t claiming; /* held from listing the idle remote bots to borrowing them */
    worker_settings settings;
    worker_profile profile;
    jar_cache *jars;
    atomic_bool draining, stopping;
    atomic_int players_left; /* the threads that may yet play */
    pthread_mutex_t lock;    /* guards each player's claim, and changes to its `stop` */
    player *players;
    sleeper keeper;
    store *keepers_db; /* so that a crowd of requests cannot hold up a renewal */
};

/* Short enough that a lease survives two missed renewals. */
static int64_t nap_ns(const worker *self) {
    int64_t quarter_ns = self->settings.lease_s * SECOND_NS / 4;
    return quarter_ns < LONGEST_NAP_NS ? quarter_ns : LONGEST_NAP_NS;
}

/* The store itself reports that the database is away, and only once. */
static void complain(const char *task, const failure *why) {
    if (why->kind != FAILURE_UNAVAILABLE) {
        log_error("cannot %s: %s", task, why->message);
    }
}

static void set_claim(player *slot, match_claim claim) {
    pthread_mutex_lock(&slot->owner->lock);
    slot->claim = claim;
    slot->stop = slot->owner->stopping;
    pthread_mutex_unlock(&slot->owner->lock);
}

/* Returns false if one of the match's remote bots has left in the meantime. */
static bool claim_with_bots(worker *self, attempt_setup *setup) {
    failure why;
    bool all_present = true;
    pthread_mutex_lock(&self->claiming);
    json_t *ids = lobby_idle_bots(self->guests);
    if (!store_claim_match(self->db, &self->profile, ids, &setup->claim, &why)) {
        complain("claim a match", &why);
    }
    for (size_t i = 0; i < json_array_size(ids); i++) {
        int64_t id = json_integer_value(json_array_get(ids, i));
        setup->remote_bots[i] = lobby_borrow(self->guests, id);
        all_present = all_present && setup->remote_bots[i].link != NULL;
    }
    pthread_mutex_unlock(&self->claiming);
    json_decref(ids);
    return all_present;
}

static void hand_back_unplayed(worker *self, match_claim claim) {
    log_subject outer =
        log_about((log_subject){.match_id = claim.match_id, .attempt = claim.attempt});
    failure why;
    if (store_hand_back_match(self->db, claim, &why)) {
        log_info("match %lld: handed back to the queue: a remote bot has left",
                 (long long)claim.match_id);
    } else {
        complain("hand a match back", &why);
    }
    log_about(outer);
}

static bool play_next_match(player *slot) {
    worker *self = slot->owner;
    attempt_setup setup = {
        .db = self->db, .supply = self->supply, .jars = self->jars, .stop = &slot->stop};
    if (!claim_with_bots(self, &setup)) {
        hand_back_unplayed(self, setup.claim);
    } else if (setup.claim.match_id != 0) {
        set_claim(slot, setup.claim);
        attempt_run(&setup);
        set_claim(slot, (match_claim){0});
    }
    for (int i = 0; i < MAX_SEATS && setup.remote_bots[i].id != 0; i++) {
        lobby_give_back(self->guests, setup.remote_bots[i].link);
    }
    return setup.claim.match_id != 0;
}

static void *run_player(void *argument) {
    player *slot = argument;
    while (!slot->owner->draining) {
        if (!play_next_match(slot)) {
            /* Nothing announces that a retry has come due, hence the time limit. */
            watch_wait(slot->run.watch, nap_ns(slot->owner));
        }
    }
    slot->owner->players_left--;
    return NULL;
}

static void renew_lease(worker *self, player *slot) {
    pthread_mutex_lock(&self->lock);
    match_claim claim = slot->claim;
    pthread_mutex_unlock(&self->lock);

    failure why;
    if (claim.match_id == 0 || store_renew_lease(self->keepers_db, claim, &why)) {
        return;
    }
    if (why.kind != FAILURE_CONFLICT) {
        log_subject outer =
            log_about((log_subject){.match_id = claim.match_id, .attempt = claim.attempt});
        complain("renew a lease", &why);
        log_about(outer);
        return;
    }
    pthread_mutex_lock(&self->lock);
    if (slot->claim.match_id == claim.match_id && slot->claim.attempt == claim.attempt) {
        slot->stop = true;
    }
    pthread_mutex_unlock(&self->lock);
}

static void rescue_matches(worker *self) {
    failure why;
    json_t *rescued = store_rescue_matches(self->keepers_db, &why);
    if (rescued == NULL) {
        complain("rescue matches", &why);
    }
    for (size_t i = 0; i < json_array_size(rescued); i++) {
        const json_t *lost = json_array_get(rescued, i);
        long long id = json_integer_value(json_field(lost, "match_id"));
        int attempt = (int)json_integer_value(json_field(lost, "attempt"));
        log_subject outer = log_about((log_subject){.match_id = id, .attempt = attempt});
        log_warning("match %lld: taken from %s, whose lease ran out", id,
                    json_text_at(lost, "worker"));
        log_about(outer);
    }
    json_decref(rescued);
}

static void unblock_queue(worker *self) {
    failure why;
    int64_t id = 0;
    if (!store_unblock_queue(self->keepers_db, &id, &why)) {
        complain("share out the workers", &why);
    } else if (id != 0) {
        log_warning("match %lld: handed back, since its account kept others waiting",
                    (long long)id);
    }
}

static bool report_presence(worker *self, int slots) {
    failure why;
    bool reported = store_note_worker(self->keepers_db, &self->profile, slots, &why);
    if (!reported) {
        complain("report that it is here", &why);
    }
    return reported;
}

/* A cancellation anywhere wakes it early; the renewal then shows whether it was one of ours. */
static void *run_keeper(void *argument) {
    worker *self = argument;
    int64_t last_outage_ns = clock_now_ns();
    while (!self->stopping) {
        for (int i = 0; i < self->settings.match_count; i++) {
            renew_lease(self, &self->players[i]);
        }
        /* Leases run out while the database is away, so their holders get time to renew them. */
        if (!report_presence(self, self->settings.match_count)) {
            last_outage_ns = clock_now_ns();
        } else if (clock_now_ns() - last_outage_ns >= 2 * nap_ns(self)) {
            rescue_matches(self);
            unblock_queue(self);
        }
        watch_wait(self->keeper.watch, nap_ns(self));
    }
    report_presence(self, 0);
    return NULL;
}

static bool start_sleeper(store *db, sleeper *run, match_state news, void *(*body)(void *),
                          void *argument) {
    run->watch = watch_open(db, WATCH_ANY_MATCH, WATCH_STATE(news));
    run->started = pthread_create(&run->thread, NULL, body, argument) == 0;
    return run->started;
}

static void join_sleeper(sleeper *run) {
    if (run->started) {
        watch_ring(run->watch);
        pthread_join(run->thread, NULL);
    }
    if (run->watch != NULL) {
        watch_close(run->watch);
    }
}

worker *worker_start(store *db, host_supply *supply, lobby *guests, const worker_settings *settings,
                     failure *why) {
    char machine[HOST_NAME_MAX + 1] = "";
    gethostname(machine, HOST_NAME_MAX);
    worker *self = memory_new(1, sizeof *self);
    self->db = db;
    self->supply = supply;
    self->guests = guests;
    pthread_mutex_init(&self->claiming, NULL);
    self->settings = *settings;
    self->profile = (worker_profile){text_format("%s:%d", machine, (int)getpid()),
                                     hosts_sandbox_level(supply), settings->lease_s};
    self->jars = jar_cache_create((size_t)settings->jar_cache_mb * 1024 * 1024);
    self->keepers_db = store_open_aside(db);
    self->players_left = settings->match_count;
    self->players = memory_new((size_t)settings->match_count, sizeof *self->players);
    pthread_mutex_init(&self->lock, NULL);

    bool started = start_sleeper(db, &self->keeper, MATCH_CANCELLED, run_keeper, self);
    for (int i = 0; started && i < settings->match_count; i++) {
        player *slot = &self->players[i];
        slot->owner = self;
        started = start_sleeper(db, &slot->run, MATCH_QUEUED, run_player, slot);
    }
    if (!started) {
        failure_set(why, FAILURE_SYSTEM, "cannot start the worker's threads");
        worker_stop(self);
        return NULL;
    }
    return self;
}

void worker_drain(worker *self) {
    self->draining = true;
    for (int i = 0; i < self->settings.match_count; i++) {
        watch_ring(self->players[i].run.watch);
    }
}

bool worker_is_drained(const worker *self) {
    return self->players_left == 0;
}

void worker_stop(worker *self) {
    if (self == NULL) {
        return;
    }
    pthread_mutex_lock(&self->lock);
    self->draining = true;
    self->stopping = true;
    for (int i = 0; i < self->settings.match_count; i++) {
        self->players[i].stop = true;
    }
    pthread_mutex_unlock(&self->lock);

    for (int i = 0; i < self->settings.match_count; i++) {
        join_sleeper(&self->players[i].run);
    }
    join_sleeper(&self->keeper);
    pthread_mutex_destroy(&self->claiming);
    pthread_mutex_destroy(&self->lock);
    free(self->players);
    store_close_aside(self->keepers_db);
    jar_cache_destroy(self->jars);
    free(self->profile.name);
    free(self);
}
