#include "cli/service.h"

#include <errno.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/log.h"
#include "store/remote_bots.h"

/* Players hold a connection only while they store a round, so a few serve many. */
enum { MAX_WORKER_CONNECTIONS = 8 };

static sem_t stop_requested;

service_settings service_default_settings(void) {
    cpu_set_t cores;
    int core_count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    return (service_settings){
        .worker = {.match_count =
                       core_count < SERVICE_MAX_WORKERS ? core_count : SERVICE_MAX_WORKERS,
                   .lease_s = WORKER_DEFAULT_LEASE_S},
        .pool = {.robot_memory_mb = POOL_DEFAULT_ROBOT_MEMORY_MB},
    };
}

static void request_stop(int number) {
    (void)number;
    int saved_errno = errno;
    sem_post(&stop_requested);
    errno = saved_errno;
}

/* The handler resets itself, so the same signal a second time ends the process at once. */
static void catch_signals(void) {
    sem_init(&stop_requested, 0, 0);
    struct sigaction action = {.sa_handler = request_stop,
                               .sa_flags = (int)(SA_RESTART | SA_RESETHAND)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

static bool start_cluster(service *self, failure *why) {
    const char *chosen = self->settings.data_folder;
    char *standard = chosen == NULL ? cluster_default_folder(why) : NULL;
    if (chosen != NULL || standard != NULL) {
        self->embedded = cluster_start(chosen == NULL ? standard : chosen, why);
    }
    free(standard);
    return self->embedded != NULL;
}

bool service_open(service *self, const service_settings *settings, int extra_connections,
                  failure *why) {
    *self = (service){.settings = *settings};
    catch_signals();
    if (settings->database_url == NULL && !start_cluster(self, why)) {
        return false;
    }
    int players = settings->worker.match_count;
    int connections = players < MAX_WORKER_CONNECTIONS ? players + 1 : MAX_WORKER_CONNECTIONS;
    const char *url = self->embedded == NULL ? settings->database_url : cluster_url(self->embedded);
    self->db = store_open(url, connections + extra_connections, why);
    if (self->db == NULL || players == 0) {
        return self->db != NULL;
    }
    self->guests = lobby_create(self->db);
    self->pool = pool_create(&settings->pool, why);
    return self->pool != NULL;
}

static bool stop_comes_within(int64_t timeout_ns) {
    struct timespec deadline = clock_timespec(clock_now_ns() + timeout_ns);
    return sem_clockwait(&stop_requested, CLOCK_MONOTONIC, &deadline) == 0;
}

static void fail_deserted_matches(service *self) {
    enum { INTERVAL_S = 5 };
    failure why;
    if (self->settings.absence_s == 0 || clock_now_ns() < self->next_sweep_ns) {
        return;
    }
    self->next_sweep_ns = clock_now_ns() + INTERVAL_S * SECOND_NS;
    if (!store_fail_deserted_matches(self->db, self->settings.absence_s, &why) &&
        why.kind != FAILURE_UNAVAILABLE) {
        log_error("cannot look for matches whose bots stay away: %s", why.message);
    }
}

bool service_run(service *self, failure *why) {
    worker *players = NULL;
    if (self->pool != NULL) {
        players = worker_start(self->db, self->pool, self->guests, &self->settings.worker, why);
        if (players == NULL) {
            return false;
        }
        log_info("playing up to %d matches at once", self->settings.worker.match_count);
    }
    bool healthy = true;
    while (healthy && !stop_comes_within(SECOND_NS)) {
        fail_deserted_matches(self);
        healthy = self->embedded == NULL || cluster_revive(self->embedded, why);
    }
    log_info("stopping");
    worker_stop(players);
    return healthy;
}

void service_close(service *self) {
    if (self->pool != NULL) {
        pool_destroy(self->pool);
    }
    lobby_destroy(self->guests);
    store_close(self->db);
    cluster_stop(self->embedded);
}
