#include "matches/worker.h"

#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "bots/builder.h"
#include "engine/frame.h"
#include "events/wakeup.h"
#include "jobs/lease.h"
#include "jobs/lease_keeper.h"
#include "matches/attempt.h"
#include "matches/jar_cache.h"
#include "play/summary.h"

typedef struct worker_slot {
    worker *owner;
    int index;
    pthread_t thread;
    wakeup *queued;
    bool (*do_next_job)(struct worker_slot *slot); /* returns whether there was one */
    bool is_started;
} worker_slot;

struct worker {
    database *db;
    host_supply *supply;
    lobby *remote_bots;
    pthread_mutex_t claiming; /* held from listing the idle remote bots to borrowing them */
    worker_settings settings;
    worker_profile profile;
    jar_cache *jars;
    lease_keeper *keeper;
    atomic_bool draining;
    atomic_int slots_left; /* those that may yet play */
    int slot_count;
    worker_slot *slots;
};

/* Returns false if one of the match's remote bots has left in the meantime. */
static bool claim_with_bots(worker *self, attempt_setup *setup) {
    failure why;
    bool all_present = true;
    pthread_mutex_lock(&self->claiming);
    json_t *ids = lobby_idle_bots(self->remote_bots);
    if (!queue_claim(self->db, &self->profile, ids, &setup->claim, &why)) {
        job_log_failure("claim a match", &why);
    }
    for (size_t i = 0; i < json_array_size(ids); i++) {
        int64_t id = json_integer_value(json_array_get(ids, i));
        setup->remote_bots[i] = lobby_borrow(self->remote_bots, id);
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
    if (lease_hand_back(self->db, match_lease(claim), &why)) {
        log_info("match %lld: handed back to the queue: a remote bot has left",
                 (long long)claim.match_id);
    } else {
        job_log_failure("hand a match back", &why);
    }
    log_about(outer);
}

static bool play_next_match(worker_slot *slot) {
    worker *self = slot->owner;
    attempt_setup setup = {.db = self->db,
                           .supply = self->supply,
                           .jars = self->jars,
                           .seal_steps = self->settings.seal_steps};
    if (!claim_with_bots(self, &setup)) {
        hand_back_unplayed(self, setup.claim);
    } else if (setup.claim.match_id != 0) {
        setup.stop = lease_keeper_hold(self->keeper, slot->index, match_lease(setup.claim));
        attempt_run(&setup);
        lease_keeper_hold(self->keeper, slot->index, (lease){0});
    }
    for (int i = 0; i < MAX_SEATS && setup.remote_bots[i].id != 0; i++) {
        lobby_give_back(self->remote_bots, setup.remote_bots[i].link);
    }
    return setup.claim.match_id != 0;
}

static bool build_next_robot(worker_slot *slot) {
    worker *self = slot->owner;
    failure why;
    build_claim claim;
    if (!builder_claim(self->db, self->profile.name, self->settings.lease_s,
                       worker_runtimes(&self->profile), &claim, &why)) {
        job_log_failure("claim a build", &why);
    }
    if (claim.held.job_id != 0) {
        builder_run(self->db, self->supply, &claim,
                    lease_keeper_hold(self->keeper, slot->index, claim.held));
        lease_keeper_hold(self->keeper, slot->index, (lease){0});
    }
    return claim.held.job_id != 0;
}

static void *run_slot(void *argument) {
    worker_slot *slot = argument;
    while (!slot->owner->draining) {
        if (!slot->do_next_job(slot)) {
            /* Nothing announces that a retry has come due, hence the time limit. */
            wakeup_wait(slot->queued, lease_pause_ns(slot->owner->settings.lease_s));
        }
    }
    slot->owner->slots_left--;
    return NULL;
}

static void unblock_queue(database *db) {
    failure why;
    int64_t id = 0;
    if (!queue_unblock(db, &id, &why)) {
        job_log_failure("share out the workers", &why);
    } else if (id != 0) {
        log_warning("match %lld: handed back, since its account kept others waiting",
                    (long long)id);
    }
}

static bool report_presence(void *context, database *db) {
    const worker *self = context;
    failure why;
    bool reported = worker_note_presence(db, &self->profile, self->settings.match_count, &why);
    if (!reported) {
        job_log_failure("report that it is here", &why);
    }
    return reported;
}

static bool start_slots(worker *self, failure *why) {
    for (int i = 0; i < self->slot_count; i++) {
        worker_slot *slot = &self->slots[i];
        slot->is_started = pthread_create(&slot->thread, NULL, run_slot, slot) == 0;
        if (!slot->is_started) {
            return FAIL(why, FAILURE_SYSTEM, "cannot start the worker's threads");
        }
    }
    return true;
}

void worker_drain(worker *self) {
    self->draining = true;
    for (int i = 0; i < self->slot_count; i++) {
        wakeup_signal(self->slots[i].queued);
    }
}

bool worker_is_drained(const worker *self) {
    return self->slots_left == 0;
}

static void stop_threads(worker *self) {
    worker_drain(self);
    lease_keeper_stop_work(self->keeper);
    for (int i = 0; i < self->slot_count && self->slots[i].is_started; i++) {
        pthread_join(self->slots[i].thread, NULL);
    }
    lease_keeper_stop(self->keeper);
    failure ignored; /* the row then goes stale, as a killed worker's does */
    worker_note_presence(self->db, &self->profile, 0, &ignored);
}

void worker_stop(worker *self) {
    if (self == NULL) {
        return;
    }
    if (self->keeper != NULL) {
        stop_threads(self);
    }
    for (int i = 0; i < self->slot_count; i++) {
        wakeup_close(self->slots[i].queued);
    }
    free(self->slots);
    jar_cache_destroy(self->jars);
    free(self->profile.name);
    free(self);
}

worker *worker_start(database *db, host_supply *supply, lobby *remote_bots,
                     const worker_settings *settings, failure *why) {
    char machine[HOST_NAME_MAX + 1] = "";
    gethostname(machine, HOST_NAME_MAX);
    worker *self = memory_new(1, sizeof *self);
    *self = (worker){
        .db = db,
        .supply = supply,
        .remote_bots = remote_bots,
        .claiming = PTHREAD_MUTEX_INITIALIZER,
        .settings = *settings,
        .profile = {text_format("%s:%d", machine, (int)getpid()), hosts_sandbox_level(supply),
                    settings->lease_s,
                    hosts_allow_native_bots(supply) ? hosts_runtimes_folder(supply) : NULL},
        .jars = jar_cache_create((size_t)settings->jar_cache_mb * 1024 * 1024),
        .slots_left = settings->match_count + 1,
        .slot_count = settings->match_count + 1,
        .slots = memory_new((size_t)settings->match_count + 1, sizeof *self->slots),
    };
    for (int i = 0; i < self->slot_count; i++) {
        bool builds = i == settings->match_count;
        self->slots[i] =
            (worker_slot){.owner = self,
                          .index = i,
                          .queued = wakeup_open(WAKEUP_ANY_MATCH,
                                                builds ? WAKEUP_BUILD : WAKEUP_STATE(MATCH_QUEUED)),
                          .do_next_job = builds ? build_next_robot : play_next_match};
    }
    static const job_kind *const KINDS[] = {&MATCH_JOB, &BUILD_JOB, NULL};
    lease_keeper_settings keeping = {KINDS,           self->slot_count, settings->lease_s,
                                     report_presence, unblock_queue,    self};
    self->keeper = lease_keeper_start(db, &keeping, why);
    if (self->keeper == NULL || !start_slots(self, why)) {
        worker_stop(self);
        return NULL;
    }
    return self;
}
