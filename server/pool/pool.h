/* Where sandboxed peer hosts come from. One pool serves all the threads of a process. */
#pragma once

#include <stdint.h>

#include "pool/host.h"
#include "pool/native_host.h"
#include "pool/room.h"

typedef struct {
    int robot_memory_mb;         /* each robot's Java heap */
    const char *robot_libraries; /* a folder of jars that every robot may use, or NULL */
    const char *bot_runtimes;    /* the folder of the Bot APIs, or NULL for the usual one */
    sandbox_level sandbox;
    int spare_hosts;        /* how many to start ahead of need */
    int total_memory_mb;    /* that all hosts may grow to; 0 for all of the machine's */
    bool never_pins;        /* leaves it to the kernel which core a match plays on */
    int match_time_limit_s; /* 0 for one that grows with the rounds */
    bool is_quiet;          /* does not log which sandbox it found */
    bool skips_trial;       /* saves starting a JVM, if no match will want the calibrated budget */
} pool_settings;

enum {
    POOL_MIN_ROBOT_MEMORY_MB = 32,
    POOL_DEFAULT_ROBOT_MEMORY_MB = 512,
    POOL_MAX_ROBOT_MEMORY_MB = 16 * 1024,
    POOL_HOST_MEMORY_MB = 64, /* what a host takes beside its heap, and so what a spare takes */
};

/* Ends the message about a host that would not start. */
#define POOL_SEE_DOCTOR "; \"tankard doctor\" says how to mend that"

typedef struct host_pool host_pool;

/*
 * Finds Java and the Robocode API, proves that the sandbox works, and measures the CPU constant.
 * Returns NULL, with a message that says how to mend the machine, if robots cannot be played.
 */
host_pool *pool_create(const pool_settings *settings, failure *why);
void pool_destroy(host_pool *pool);

/* How long this machine takes for the benchmark from which classic derives a turn's time. */
int64_t pool_cpu_constant_ns(const host_pool *pool);

/* What confines this pool's hosts: "namespaces" or "landlock". */
const char *pool_sandbox_level(const host_pool *pool);

/* Why namespaces were passed over for Landlock, or NULL if they were not. */
const char *pool_fallback_cause(const host_pool *pool);

/* Whether pool_start_native() can work at this level. */
bool pool_hosts_native_bots(const host_pool *pool);

/* As in its settings. */
int pool_match_time_limit_s(const host_pool *pool);

/* Waits for room for a match with so many hosts; see room.h. Release it with room_leave(). */
bool pool_admit(host_pool *pool, int host_count, const atomic_bool *stop, berth *place,
                failure *why);

/* A host that has run no robot code, and may still be starting. Release it with host_stop(). */
host *pool_take(host_pool *pool, failure *why);

/* Starts a hosted bot, if the level allows. Release it with native_host_stop(). */
native_host *pool_start_native(host_pool *pool, const package_member *bot, failure *why);
