#include "cli/service.h"

#include <errno.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>

#include "base/clock.h"
#include "base/log.h"
#include "cli/features.h"
#include "db/migrations.h"
#include "events/event_bus.h"
#include "ladders/ladder_copy.h"
#include "matches/queue.h"

/* Slots hold a connection only while they store a round, so a few serve many. */
enum { MAX_WORKER_CONNECTIONS = 8 };

enum { USUAL_SPARES = -1 }; /* enough for a duel on each worker */

typedef enum { PHASE_RUNNING, PHASE_DRAINING, PHASE_STOPPING, PHASE_RESTARTING } service_phase;

static _Atomic service_phase phase;
static sem_t phase_changed;

service_settings service_default_settings(void) {
    int core_count = capacity_count_cores();
    return (service_settings){
        .worker = {.match_count =
                       core_count < SERVICE_MAX_WORKERS ? core_count : SERVICE_MAX_WORKERS,
                   .lease_s = WORKER_DEFAULT_LEASE_S,
                   .jar_cache_mb = WORKER_DEFAULT_JAR_CACHE_MB,
                   .seal_steps = SEAL_STEPS},
        .supply = {.robot_memory_mb = HOSTS_DEFAULT_ROBOT_MEMORY_MB, .spare_hosts = USUAL_SPARES},
    };
}

static void advance_phase(int number) {
    int saved_errno = errno;
    service_phase expected = PHASE_RUNNING;
    bool drains =
        number == SIGTERM && atomic_compare_exchange_strong(&phase, &expected, PHASE_DRAINING);
    if (!drains) {
        phase = PHASE_STOPPING;
        signal(SIGINT, SIG_DFL);
        signal(SIGTERM, SIG_DFL);
    }
    sem_post(&phase_changed);
    errno = saved_errno;
}

static void catch_signals(void) {
    sem_init(&phase_changed, 0, 0);
    struct sigaction action = {.sa_handler = advance_phase, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool service_is_draining(void) {
    return phase != PHASE_RUNNING;
}

bool service_must_restart(void) {
    return phase == PHASE_RESTARTING;
}

bool service_open(service *self, const service_settings *settings, int extra_connections,
                  failure *why) {
    *self = (service){.settings = *settings};
    /* Until the signals are caught, one ends the process, and so cuts a long move short. */
    if (settings->database.url == NULL) {
        self->embedded = cluster_start(&settings->database, why);
        if (self->embedded == NULL) {
            return false;
        }
    }
    catch_signals();
    int slots = settings->worker.match_count;
    int connections = slots < MAX_WORKER_CONNECTIONS ? slots : MAX_WORKER_CONNECTIONS;
    const char *url = self->embedded == NULL ? settings->database.url : cluster_url(self->embedded);
    self->db = db_open(url, connections + extra_connections, why);
    if (self->db == NULL || !event_bus_start(self->db, why)) {
        return false;
    }
    self->refitting = ladder_copies_start_refitting(why);
    if (self->refitting == NULL || slots == 0) {
        return self->refitting != NULL;
    }
    self->remote_bots = lobby_create(self->db);
    if (settings->supply.spare_hosts == USUAL_SPARES) {
        self->settings.supply.spare_hosts = 2 * slots;
    }
    self->supply = hosts_create(&self->settings.supply, why);
    return self->supply != NULL;
}

static void await_signal(int64_t timeout_ns) {
    struct timespec deadline = clock_timespec(clock_now_ns() + timeout_ns);
    sem_clockwait(&phase_changed, CLOCK_MONOTONIC, &deadline);
}

static void fail_deserted_matches(service *self) {
    failure why;
    if (self->settings.absence_s != 0 &&
        !queue_fail_deserted(self->db, self->settings.absence_s, &why) &&
        why.kind != FAILURE_UNAVAILABLE) {
        log_error("cannot look for matches whose bots stay away: %s", why.message);
    }
}

/* Returns false if the process cannot go on. */
static bool keep_house(service *self, failure *why) {
    enum { SWEEP_INTERVAL_S = 5 };
    if (self->embedded != NULL && !cluster_revive(self->embedded, why)) {
        return false;
    }
    if (db_was_restored(self->db)) {
        service_phase expected = PHASE_RUNNING;
        if (atomic_compare_exchange_strong(&phase, &expected, PHASE_RESTARTING)) {
            log_info("the database has been restored from a backup; starting again");
        } else {
            phase = PHASE_STOPPING; /* no match in play can be finished now */
        }
        return true;
    }
    if (clock_now_ns() < self->next_sweep_ns) {
        return true;
    }
    self->next_sweep_ns = clock_now_ns() + SWEEP_INTERVAL_S * SECOND_NS;
    fail_deserted_matches(self);
    return migrations_check_schema(self->db, why);
}

static bool drain(service *self, worker *playing, failure *why) {
    worker_drain(playing);
    log_info("draining: finishing the matches in play; another SIGTERM hands them back");
    bool healthy = true;
    while (healthy && phase == PHASE_DRAINING && !worker_is_drained(playing)) {
        await_signal(50 * MILLISECOND_NS);
        healthy = keep_house(self, why);
    }
    return healthy;
}

bool service_run(service *self, failure *why) {
    worker *playing = NULL;
    if (self->supply != NULL && phase == PHASE_RUNNING) {
        playing =
            worker_start(self->db, self->supply, self->remote_bots, &self->settings.worker, why);
        if (playing == NULL) {
            return false;
        }
        log_info("playing up to %d matches at once", self->settings.worker.match_count);
    }
    bool healthy = true;
    while (healthy && phase == PHASE_RUNNING) {
        await_signal(SECOND_NS);
        healthy = keep_house(self, why);
    }
    if (healthy && phase == PHASE_DRAINING && playing != NULL) {
        healthy = drain(self, playing, why);
    }
    log_info("stopping");
    worker_stop(playing);
    return healthy;
}

void service_close(service *self) {
    if (self->supply != NULL) {
        hosts_destroy(self->supply);
    }
    ticker_stop(self->refitting);
    lobby_destroy(self->remote_bots);
    event_bus_stop();
    db_close(self->db);
    cluster_stop(self->embedded);
}
