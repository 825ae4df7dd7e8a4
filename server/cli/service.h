/* What `serve` and `worker` share: their common flags, and running until a signal says to stop. */
#pragma once

#include "base/ticker.h"
#include "bots/lobby.h"
#include "cli/database_options.h"
#include "cli/host_options.h"
#include "cli/log_options.h"
#include "db/cluster.h"
#include "db/database.h"
#include "matches/worker.h"

typedef struct {
    database_place database;
    int absence_s;          /* how long a match may wait for a remote bot; 0 leaves it to others */
    worker_settings worker; /* a match_count of 0 plays nothing */
    hosts_settings supply;
} service_settings;

service_settings service_default_settings(void);

enum { SERVICE_MAX_WORKERS = 256 };

/* Rows for a command's table of options. */
// clang-format off
#define SERVICE_OPTIONS(settings, fewest_workers)                                                  \
    DATABASE_OPTION((settings).database),                                                          \
    {"workers", "N", "How many matches to play at once (default: one for each core)",              \
     .integer = &(settings).worker.match_count,                                                    \
     .low = (fewest_workers), .high = SERVICE_MAX_WORKERS},                                        \
    LOG_OPTIONS,                                                                                   \
    {"spare-hosts", "N", "How many hosts to start ahead of need (default: two for each worker)",   \
     .integer = &(settings).supply.spare_hosts, .high = 1024},                                       \
    {"total-memory", "MB", "What all robots together may grow to (default: all of the machine's)", \
     .integer = &(settings).supply.total_memory_mb, .low = 1, .high = 1 << 30},                      \
    {"no-pinning", NULL, "Leave the choice of cores to the kernel",                                         \
     .enabled = &(settings).supply.never_pins},                                                      \
    HOST_OPTIONS((settings).supply),                                                                 \
    {"lease", "SECONDS", "How long a silent worker keeps its matches (default 30)",                \
     .integer = &(settings).worker.lease_s, .low = 1, .high = 3600},                              \
    {"jar-cache", "MB", "How much memory to keep bots' jars in (default 64)",                      \
     .integer = &(settings).worker.jar_cache_mb, .high = 65536}
// clang-format on

typedef struct {
    service_settings settings;
    cluster *embedded;
    database *db;
    host_supply *supply; /* this and the lobby are NULL if it plays nothing */
    lobby *remote_bots;
    ticker *refitting;
    int64_t next_sweep_ns;
} service;

/*
 * Opens the database with `extra_connections` beyond the worker's, and checks that robots can be
 * played. Call service_close() afterwards, whether or not this succeeds.
 */
bool service_open(service *self, const service_settings *settings, int extra_connections,
                  failure *why);

/*
 * Plays matches until a signal comes. After one SIGTERM it finishes those in play; SIGINT or a
 * second SIGTERM hands them back; and any signal after that ends the process where it stands.
 */
bool service_run(service *self, failure *why);

/* Whether such a signal has come. Any thread may ask. */
bool service_is_draining(void);

/* Whether service_run() ended because a backup was restored, so the process must start anew. */
bool service_must_restart(void);

void service_close(service *self);
