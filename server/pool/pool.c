#include "pool/pool.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/embed.h"
#include "pool/host_jars.h"
#include "pool/java.h"
#include "pool/replies.h"
#include "pool/requests.h"

EMBED_FILE(host_program, "peerhost/peerhost")

static const char HOST_PATH[] = "/host/peerhost";

/* Nothing changes after pool_create(), so threads share it without a lock. */
struct host_pool {
    java_runtime java;
    host_jars jar_set;
    const char *class_path;
    const char *bot_runtimes;
    char heap_mb[16];
    int64_t turn_budget_ns;
};

host *pool_take(host_pool *pool, failure *why) {
    const host_jars *set = &pool->jar_set;
    sandbox_file files[1 + COUNT_OF(set->jars)] = {{HOST_PATH, host_program()}};
    for (size_t i = 0; i < set->count; i++) {
        files[1 + i] = (sandbox_file){set->jars[i].path, buffer_bytes(&set->jars[i].content)};
    }
    const char *command[] = {HOST_PATH, pool->java.home, pool->class_path, pool->heap_mb, NULL};
    sandbox_plan plan = {.java_home = pool->java.home,
                         .file_count = 1 + set->count,
                         .files = files,
                         .command = command};
    return host_start(&plan, why);
}

native_host *pool_start_native(host_pool *pool, const package_member *bot, failure *why) {
    native_tools tools = {.launcher = {HOST_PATH, host_program()},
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

/*
 * Classic averages its benchmark over five seconds, and we take the best of a few runs. The margin
 * makes up for that, and whole milliseconds keep the budget steady from one start to the next.
 */
static int64_t budget_for(int64_t cpu_constant_ns) {
    return (int64_t)ceil(1.25 * (double)cpu_constant_ns / MILLISECOND_NS) * MILLISECOND_NS;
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
    pool->turn_budget_ns = budget_for(reply.cpu_constant_ns);
    return true;
}

static bool try_a_host(host_pool *pool, failure *why) {
    host *peer = pool_take(pool, why);
    bool works = peer != NULL && calibrate(pool, peer, why);
    host_stop(peer);
    return works ||
           FAIL(why, FAILURE_SYSTEM,
                "robots play only in a sandbox, and a trial of it failed: %s" POOL_SEE_DOCTOR,
                why->message);
}

static bool set_up(host_pool *pool, const pool_settings *settings, failure *why) {
    if (!java_find(&pool->java, why) ||
        !host_jars_load(&pool->jar_set, settings->robot_libraries, why)) {
        return false;
    }
    pool->class_path = buffer_text(&pool->jar_set.joined);
    pool->bot_runtimes =
        settings->bot_runtimes == NULL ? NATIVE_DEFAULT_RUNTIMES : settings->bot_runtimes;
    snprintf(pool->heap_mb, sizeof pool->heap_mb, "%d", settings->robot_memory_mb);
    return settings->skips_trial || try_a_host(pool, why);
}

host_pool *pool_create(const pool_settings *settings, failure *why) {
    host_pool *pool = memory_new(1, sizeof *pool);
    if (!set_up(pool, settings, why)) {
        pool_destroy(pool);
        return NULL;
    }
    return pool;
}

void pool_destroy(host_pool *pool) {
    if (pool != NULL) {
        host_jars_free(&pool->jar_set);
        free(pool);
    }
}

int64_t pool_turn_budget_ns(const host_pool *pool) {
    return pool->turn_budget_ns;
}

const char *pool_sandbox_level(const host_pool *pool) {
    (void)pool;
    return "namespaces";
}
