#include "jobs/lease_keeper.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "events/wakeup.h"
#include "play/summary.h"

#define LONGEST_PAUSE_NS (5 * SECOND_NS)

typedef struct {
    lease held;
    atomic_bool stop;
} lease_slot;

struct lease_keeper {
    lease_keeper_settings settings;
    database *db;
    wakeup *cancellation;
    pthread_t thread;
    atomic_bool is_ending;
    pthread_mutex_t lock; /* guards the rest */
    bool stops_all;
    lease_slot *slots;
};

int64_t lease_pause_ns(int lease_s) {
    int64_t quarter_ns = lease_s * SECOND_NS / 4;
    return quarter_ns < LONGEST_PAUSE_NS ? quarter_ns : LONGEST_PAUSE_NS;
}

static void renew(lease_keeper *self, lease_slot *slot) {
    pthread_mutex_lock(&self->lock);
    lease held = slot->held;
    pthread_mutex_unlock(&self->lock);

    failure why;
    if (held.job_id == 0 || lease_renew(self->db, held, &why)) {
        return;
    }
    if (why.code != CODE_LEASE_LOST) {
        log_subject outer = log_about(job_log_subject(held.kind, held.job_id, held.attempt));
        job_log_failure("renew a lease", &why);
        log_about(outer);
        return;
    }
    pthread_mutex_lock(&self->lock);
    if (slot->held.job_id == held.job_id && slot->held.attempt == held.attempt) {
        slot->stop = true;
    }
    pthread_mutex_unlock(&self->lock);
}

static void rescue(lease_keeper *self) {
    failure why;
    for (const job_kind *const *kind = self->settings.kinds; *kind != NULL; kind++) {
        if (!lease_rescue(self->db, *kind, &why)) {
            job_log_failure("rescue the work of dead workers", &why);
        }
    }
    self->settings.after_rescue(self->db);
}

/* A cancellation anywhere wakes it early; the renewal then shows whether it was one of ours. */
static void *run(void *argument) {
    lease_keeper *self = argument;
    int64_t pause_ns = lease_pause_ns(self->settings.lease_s);
    int64_t last_outage_ns = clock_now_ns();
    while (!self->is_ending) {
        for (int i = 0; i < self->settings.slot_count; i++) {
            renew(self, &self->slots[i]);
        }
        /* Leases run out while the database is away, so their holders get time to renew them. */
        if (!self->settings.report_presence(self->settings.context, self->db)) {
            last_outage_ns = clock_now_ns();
        } else if (clock_now_ns() - last_outage_ns >= 2 * pause_ns) {
            rescue(self);
        }
        wakeup_wait(self->cancellation, pause_ns);
    }
    return NULL;
}

static void release(lease_keeper *self) {
    wakeup_close(self->cancellation);
    db_close_aside(self->db);
    free(self->slots);
    free(self);
}

lease_keeper *lease_keeper_start(database *db, const lease_keeper_settings *settings,
                                 failure *why) {
    lease_keeper *self = memory_new(1, sizeof *self);
    *self =
        (lease_keeper){.settings = *settings,
                       .db = db_open_aside(db),
                       .cancellation = wakeup_open(WAKEUP_ANY_MATCH, WAKEUP_STATE(MATCH_CANCELLED)),
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .slots = memory_new((size_t)settings->slot_count, sizeof *self->slots)};
    if (pthread_create(&self->thread, NULL, run, self) != 0) {
        failure_set(why, FAILURE_SYSTEM, "cannot start the thread that renews leases");
        release(self);
        return NULL;
    }
    return self;
}

const atomic_bool *lease_keeper_hold(lease_keeper *self, int slot, lease held) {
    pthread_mutex_lock(&self->lock);
    self->slots[slot].held = held;
    self->slots[slot].stop = self->stops_all;
    pthread_mutex_unlock(&self->lock);
    return &self->slots[slot].stop;
}

void lease_keeper_stop_work(lease_keeper *self) {
    pthread_mutex_lock(&self->lock);
    self->stops_all = true;
    for (int i = 0; i < self->settings.slot_count; i++) {
        self->slots[i].stop = true;
    }
    pthread_mutex_unlock(&self->lock);
}

void lease_keeper_stop(lease_keeper *self) {
    self->is_ending = true;
    wakeup_signal(self->cancellation);
    pthread_join(self->thread, NULL);
    release(self);
}
