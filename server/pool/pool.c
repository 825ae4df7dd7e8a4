#include "pool/pool.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/embed.h"
#include "base/log.h"
#include "peerhost/scratch.h"
#include "pool/host_jars.h"
#include "pool/java.h"
#include "pool/replies.h"
#include "pool/requests.h"
#include "pool/sandbox_command.h"
#include "pool/spares.h"

EMBED_FILE(host_program, "peerhost/peerhost")
EMBED_FILE(compiler_directives, "peerhost/compiler.json")

/* Nothing changes after pool_create(), so threads share it without a lock. */
struct host_pool {
    java_runtime java;
    host_jars jar_set;
    const char *boot_path, *class_path;
    const char *bot_runtimes;
    char heap_mb[16];
    int64_t cpu_constant_ns;
    int match_time_limit_s;
    sandbox_level level;
    int host_memory_mb; /* with a full heap */
    room *machine;
    spares *reserve;        /* or NULL */
    failure fallback_cause; /* its message is empty if there was no fallback */
};

static sandbox_plan bare_plan(const host_pool *pool, sandbox_level level) {
    return (sandbox_plan){.level = level, .program = host_program(), .java_home = pool->java.home};
}

static host *start_host(void *context, failure *why) {
    const host_pool *pool = context;
    const host_jars *set = &pool->jar_set;
    sandbox_file files[1 + COUNT_OF(set->jars)] = {{"host/compiler.json", compiler_directives()}};
    for (size_t i = 0; i < set->count; i++) {
        files[1 + i] = (sandbox_file){set->jars[i].path, buffer_bytes(&set->jars[i].content)};
    }
    sandbox_plan plan = bare_plan(pool, pool->level);
    plan.file_count = 1 + set->count;
    plan.files = files;
    plan.arguments =
        (const char *[]){pool->java.home, pool->boot_path, pool->class_path, pool->heap_mb, NULL};
    return host_start(&plan, why);
}

/* A host looks for itself as it starts, and fails as our fault; but a spare looked long ago. */
static bool lacks_disk(const host_pool *pool) {
    return pool->level == SANDBOX_LANDLOCK && !scratch_has_room(sandbox_scratch_folder());
}

host *pool_take(host_pool *pool, failure *why) {
    host *spare = pool->reserve == NULL || lacks_disk(pool) ? NULL : spares_take(pool->reserve);
    return spare != NULL ? spare : start_host(pool, why);
}

bool pool_admit(host_pool *pool, int host_count, const atomic_bool *stop, berth *place,
                failure *why) {
    return room_enter(pool->machine, host_count * pool->host_memory_mb, stop, place, why);
}

/* Landlock can hold a connection to one port, but not to one address. */
bool pool_hosts_native_bots(const host_pool *pool) {
    return pool->level == SANDBOX_NAMESPACES;
}

native_host *pool_start_native(host_pool *pool, const package_member *bot, failure *why) {
    if (!pool_hosts_native_bots(pool)) {
        failure_set(
            why, FAILURE_SYSTEM,
            "cannot host %s: a Tank Royale bot needs a network of its own, which takes "
            "user namespaces, and the sandbox here is landlock; it can play as a remote bot",
            bot->class_name);
        return NULL;
    }
    native_tools tools = {.launcher = host_program(),
                          .java_home = pool->java.home,
                          .runtimes = pool->bot_runtimes,
                          .heap_mb = pool->heap_mb};
    return native_host_start(&tools, bot, why);
}

static bool expect_reply(host *peer, reply_kind kind, robot_reply *reply, failure *why) {
    enum { CHECKS_PER_SECOND = 20, PATIENCE_SECONDS = 120 };
    for (int check = 0; check < CHECKS_PER_SECOND * PATIENCE_SECONDS; check++) {
        host_reply raw;
        switch (host_wait(peer, SECOND_NS / CHECKS_PER_SECOND, &raw)) {
        case HOST_REPLIED:
            return (reply_decode(&raw, reply) && reply->kind == kind) ||
                   FAIL(why, FAILURE_SYSTEM, "its host talked nonsense");
        case HOST_ENDED:
            host_explain_end(peer, why);
            return false;
        case HOST_BUSY:
            break;
        }
    }
    return FAIL(why, FAILURE_SYSTEM, "its host was silent for %d seconds", PATIENCE_SECONDS);
}

static bool calibrate(host_pool *pool, host *peer, failure *why) {
    robot_reply reply;
    if (!expect_reply(peer, REPLY_READY, &reply, why)) {
        return false;
    }
    request_calibration(peer);
    if (!expect_reply(peer, REPLY_CALIBRATED, &reply, why)) {
        return false;
    }
    pool->cpu_constant_ns = reply.cpu_constant_ns;
    return true;
}

static bool try_a_host(host_pool *pool, failure *why) {
    host *peer = pool_take(pool, why);
    bool works = peer != NULL && calibrate(pool, peer, why);
    host_stop(peer);
    return works;
}

static bool try_level(host_pool *pool, sandbox_level level, failure *why) {
    pool->level = level;
    sandbox_plan plan = bare_plan(pool, level);
    return sandbox_probe(&plan, why);
}

static bool choose_level(host_pool *pool, sandbox_level wish, failure *why) {
    if (wish != SANDBOX_AUTO) {
        return try_level(pool, wish, why);
    }
    return try_level(pool, SANDBOX_NAMESPACES, &pool->fallback_cause) ||
           try_level(pool, SANDBOX_LANDLOCK, why) ||
           FAIL(why, FAILURE_SYSTEM, "with namespaces, %s; with Landlock, %s",
                pool->fallback_cause.message, why->message);
}

static void log_level_in_force(const host_pool *pool) {
    if (pool_fallback_cause(pool) != NULL) {
        log_warning("user namespaces do not work here: %s", pool_fallback_cause(pool));
    }
    log_info("sandbox: %s%s", pool_sandbox_level(pool),
             pool_hosts_native_bots(pool) ? "" : ", which cannot host Tank Royale bots");
}

static bool set_up(host_pool *pool, const pool_settings *settings, failure *why) {
    if (!java_find(&pool->java, why) ||
        !host_jars_load(&pool->jar_set, settings->robot_libraries, why)) {
        return false;
    }
    pool->boot_path = buffer_text(&pool->jar_set.boot_path);
    pool->class_path = buffer_text(&pool->jar_set.class_path);
    pool->bot_runtimes =
        settings->bot_runtimes == NULL ? NATIVE_DEFAULT_RUNTIMES : settings->bot_runtimes;
    snprintf(pool->heap_mb, sizeof pool->heap_mb, "%d", settings->robot_memory_mb);
    pool->match_time_limit_s = settings->match_time_limit_s;
    return (choose_level(pool, settings->sandbox, why) &&
            (settings->skips_trial || try_a_host(pool, why))) ||
           FAIL(why, FAILURE_SYSTEM,
                "robots play only in a sandbox, and a trial of it failed: %s" POOL_SEE_DOCTOR,
                why->message);
}

static int machine_memory_mb(void) {
    return (int)(sysconf(_SC_PHYS_PAGES) / (1024L * 1024 / sysconf(_SC_PAGESIZE)));
}

/* Spares may have a quarter of the memory at most, and the matches have the rest. */
static bool share_out_memory(host_pool *pool, const pool_settings *settings, failure *why) {
    int total_mb = settings->total_memory_mb > 0 ? settings->total_memory_mb : machine_memory_mb();
    int most_spares = total_mb / 4 / POOL_HOST_MEMORY_MB;
    int spare_count = settings->spare_hosts < most_spares ? settings->spare_hosts : most_spares;
    pool->host_memory_mb = settings->robot_memory_mb + POOL_HOST_MEMORY_MB;
    pool->machine =
        room_create(total_mb - spare_count * POOL_HOST_MEMORY_MB, !settings->never_pins);
    pool->reserve = spare_count > 0 ? spares_create(spare_count, start_host, pool, why) : NULL;
    return spare_count <= 0 || pool->reserve != NULL;
}

host_pool *pool_create(const pool_settings *settings, failure *why) {
    host_pool *pool = memory_new(1, sizeof *pool);
    if (!set_up(pool, settings, why) || !share_out_memory(pool, settings, why)) {
        pool_destroy(pool);
        return NULL;
    }
    if (!settings->is_quiet) {
        log_level_in_force(pool);
    }
    return pool;
}

void pool_destroy(host_pool *pool) {
    if (pool != NULL) {
        spares_destroy(pool->reserve);
        room_destroy(pool->machine);
        host_jars_free(&pool->jar_set);
        free(pool);
    }
}

int64_t pool_cpu_constant_ns(const host_pool *pool) {
    return pool->cpu_constant_ns;
}

const char *pool_sandbox_level(const host_pool *pool) {
    return sandbox_level_name(pool->level);
}

const char *pool_fallback_cause(const host_pool *pool) {
    return pool->fallback_cause.message[0] == '\0' ? NULL : pool->fallback_cause.message;
}

int pool_match_time_limit_s(const host_pool *pool) {
    return pool->match_time_limit_s;
}
