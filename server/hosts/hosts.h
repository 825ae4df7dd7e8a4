/* Where sandboxed peer hosts come from. One supply serves all the threads of a process. */
#pragma once

#include <stdint.h>

#include "hosts/capacity.h"
#include "hosts/host.h"
#include "hosts/native_host.h"
#include "hosts/runtimes.h"

typedef struct {
    int robot_memory_mb;         /* each robot's Java heap */
    const char *robot_libraries; /* a folder of jars that every robot may use, or NULL */
    const char *bot_runtimes;    /* the folder of the Bot APIs, or NULL for the usual one */
    sandbox_level sandbox;
    int spare_hosts;        /* how many to start ahead of need */
    int total_memory_mb;    /* that all hosts may grow to; 0 for all of the machine's */
    bool never_pins;        /* leaves it to the kernel which core a match plays on */
    int match_time_limit_s; /* 0 for one that grows with the rounds */
    int build_time_limit_s; /* of CPU time; 0 for the usual */
    bool is_quiet;          /* does not log which sandbox it found */
    bool skips_trial;       /* saves starting a JVM, if no match will want the calibrated budget */
    bool is_for_doctor;     /* so a failure does not refer to the doctor */
} hosts_settings;

enum {
    HOSTS_MIN_ROBOT_MEMORY_MB = 32,
    HOSTS_DEFAULT_ROBOT_MEMORY_MB = 512,
    HOSTS_MAX_ROBOT_MEMORY_MB = 16 * 1024,
    HOSTS_DEFAULT_BUILD_TIME_LIMIT_S = 60,
    HOSTS_HOST_MEMORY_MB = 64, /* what a host takes beside its heap, and so what a spare takes */
};

/* Ends the message about a host that would not start. */
#define HOSTS_SEE_DOCTOR "; \"tankard doctor\" says how to mend that"

typedef struct host_supply host_supply;

/*
 * Finds Java and the Robocode API, proves that the sandbox works, and measures the CPU constant.
 * Returns NULL, with a message that says how to mend the machine, if robots cannot be played.
 */
host_supply *hosts_create(const hosts_settings *settings, failure *why);
void hosts_destroy(host_supply *supply);

/* Makes up for a trial that was skipped. Other threads may take hosts meanwhile, but not play. */
bool hosts_calibrate(host_supply *supply, failure *why);

/* Starts so many hosts ahead of need, once, for a supply that keeps no spares. It is only a hint.
 */
void hosts_start_ahead(host_supply *supply, int count);

/* How long this machine takes for the benchmark from which classic derives a turn's time. */
int64_t hosts_cpu_constant_ns(const host_supply *supply);

/* What confines this supply's hosts: "namespaces" or "landlock". */
const char *hosts_sandbox_level(const host_supply *supply);

/* Why namespaces were passed over for Landlock, or NULL if they were not. */
const char *hosts_fallback_cause(const host_supply *supply);

/* Whether hosts_start_native() can work at this level. */
bool hosts_allow_native_bots(const host_supply *supply);

/* As in its settings. */
const char *hosts_runtimes_folder(const host_supply *supply);
int hosts_match_time_limit_s(const host_supply *supply);
int hosts_build_time_limit_s(const host_supply *supply);

/* The paths in a host of the jars that robots are compiled against, a line each. */
const char *hosts_compiling_jars(const host_supply *supply);

/* Waits until a match with so many hosts fits; see capacity.h. Release it with capacity_leave(). */
bool hosts_admit(host_supply *supply, int host_count, const atomic_bool *stop,
                 capacity_claim *place, failure *why);

/* A host that has run no robot code, and may still be starting. Release it with host_stop(). */
host *hosts_take(host_supply *supply, failure *why);

/* Starts a hosted bot, if the level allows. Release it with native_host_stop(). */
native_host *hosts_start_native(host_supply *supply, const package_member *bot, native_team team,
                                failure *why);
