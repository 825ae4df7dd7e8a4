#include "hosts/hosts.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/embed.h"
#include "base/log.h"
#include "hosts/host_jars.h"
#include "hosts/java.h"
#include "hosts/replies.h"
#include "hosts/requests.h"
#include "hosts/spares.h"
#include "peerhost/scratch.h"
#include "sandbox/command.h"

EMBED_FILE(host_program, "peerhost/peerhost")
EMBED_FILE(compiler_directives, "peerhost/compiler.json")

/* Nothing changes once it is calibrated, so threads share it without a lock. */
struct host_supply {
    java_runtime java;
    host_jars jar_set;
    const char *boot_path, *class_path, *compiling_jars;
    const char *bot_runtimes;
    char heap_mb[16];
    int64_t cpu_constant_ns;
    int match_time_limit_s, build_time_limit_s;
    sandbox_level level;
    int host_memory_mb; /* with a full heap */
    capacity *machine;
    spares *_Atomic reserve; /* or NULL */
    int hosts_to_start_ahead;
    failure fallback_cause; /* its message is empty if there was no fallback */
};

static sandbox_plan bare_plan(const host_supply *supply, sandbox_level level) {
    return (sandbox_plan){
        .level = level, .program = host_program(), .java_home = supply->java.home};
}

static host *start_host(void *context, failure *why) {
    const host_supply *supply = context;
    const host_jars *set = &supply->jar_set;
    sandbox_file files[1 + COUNT_OF(set->jars)] = {{"host/compiler.json", compiler_directives()}};
    for (size_t i = 0; i < set->count; i++) {
        files[1 + i] = (sandbox_file){set->jars[i].path, buffer_bytes(&set->jars[i].content)};
    }
    sandbox_plan plan = bare_plan(supply, supply->level);
    plan.file_count = 1 + set->count;
    plan.files = files;
    plan.arguments = (const char *[]){supply->java.home, supply->boot_path, supply->class_path,
                                      supply->heap_mb, NULL};
    return host_start(&plan, why);
}

/* A host looks for itself as it starts, and fails as our fault; but a spare looked long ago. */
static bool lacks_disk(const host_supply *supply) {
    return supply->level == SANDBOX_LANDLOCK && !scratch_has_room(sandbox_scratch_folder());
}

host *hosts_take(host_supply *supply, failure *why) {
    host *spare =
        supply->reserve == NULL || lacks_disk(supply) ? NULL : spares_take(supply->reserve);
    return spare != NULL ? spare : start_host(supply, why);
}

static host *start_host_ahead(void *context, failure *why) {
    host_supply *supply = context;
    return supply->hosts_to_start_ahead-- > 0 ? start_host(supply, why) : NULL;
}

void hosts_start_ahead(host_supply *supply, int count) {
    failure ignored;
    supply->hosts_to_start_ahead = count;
    supply->reserve = spares_create(count, start_host_ahead, supply, &ignored);
}

bool hosts_admit(host_supply *supply, int host_count, const atomic_bool *stop,
                 capacity_claim *place, failure *why) {
    return capacity_enter(supply->machine, host_count * supply->host_memory_mb, stop, place, why);
}

/* Landlock can hold a connection to one port, but not to one address. */
bool hosts_allow_native_bots(const host_supply *supply) {
    return supply->level == SANDBOX_NAMESPACES;
}

const char *hosts_runtimes_folder(const host_supply *supply) {
    return supply->bot_runtimes;
}

native_host *hosts_start_native(host_supply *supply, const package_member *bot, native_team team,
                                failure *why) {
    if (!hosts_allow_native_bots(supply)) {
        failure_set_code(
            why, CODE_NEEDS_NAMESPACES,
            "cannot host %s: a Tank Royale bot needs a network of its own, which takes "
            "user namespaces, and the sandbox here is landlock; it can play as a remote bot",
            bot->class_name);
        return NULL;
    }
    native_tools tools = {.launcher = host_program(),
                          .java_home = supply->java.home,
                          .runtimes = supply->bot_runtimes,
                          .heap_mb = supply->heap_mb};
    return native_host_start(&tools, bot, team, why);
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

static bool calibrate(host_supply *supply, host *peer, failure *why) {
    robot_reply reply;
    if (!expect_reply(peer, REPLY_READY, &reply, why)) {
        return false;
    }
    request_calibration(peer);
    if (!expect_reply(peer, REPLY_CALIBRATED, &reply, why)) {
        return false;
    }
    supply->cpu_constant_ns = reply.cpu_constant_ns;
    return true;
}

bool hosts_calibrate(host_supply *supply, failure *why) {
    host *peer = hosts_take(supply, why);
    bool works = peer != NULL && calibrate(supply, peer, why);
    host_stop(peer);
    return works;
}

static bool try_level(host_supply *supply, sandbox_level level, failure *why) {
    supply->level = level;
    sandbox_plan plan = bare_plan(supply, level);
    return sandbox_probe(&plan, why);
}

/* Keeps a more exact code, if the cause has one. */
static failure_code sandbox_code(const failure *cause) {
    return cause->code == CODE_NONE ? CODE_NO_SANDBOX : cause->code;
}

static bool choose_level(host_supply *supply, sandbox_level wish, failure *why) {
    if (wish != SANDBOX_AUTO) {
        return try_level(supply, wish, why);
    }
    return try_level(supply, SANDBOX_NAMESPACES, &supply->fallback_cause) ||
           try_level(supply, SANDBOX_LANDLOCK, why) ||
           FAIL_AS(why, sandbox_code(why), "with namespaces, %s; with Landlock, %s",
                   supply->fallback_cause.message, why->message);
}

static void log_level_in_force(const host_supply *supply) {
    if (hosts_fallback_cause(supply) != NULL) {
        log_warning("user namespaces do not work here: %s", hosts_fallback_cause(supply));
    }
    log_info("sandbox: %s%s", hosts_sandbox_level(supply),
             hosts_allow_native_bots(supply) ? "" : ", which cannot host Tank Royale bots");
}

static bool set_up(host_supply *supply, const hosts_settings *settings, failure *why) {
    if (!java_find(&supply->java, why) ||
        !host_jars_load(&supply->jar_set, settings->robot_libraries, why)) {
        return false;
    }
    supply->boot_path = buffer_text(&supply->jar_set.boot_path);
    supply->class_path = buffer_text(&supply->jar_set.class_path);
    supply->compiling_jars = buffer_text(&supply->jar_set.compiling);
    supply->build_time_limit_s = settings->build_time_limit_s > 0
                                     ? settings->build_time_limit_s
                                     : HOSTS_DEFAULT_BUILD_TIME_LIMIT_S;
    supply->bot_runtimes =
        settings->bot_runtimes == NULL ? RUNTIMES_DEFAULT_FOLDER : settings->bot_runtimes;
    snprintf(supply->heap_mb, sizeof supply->heap_mb, "%d", settings->robot_memory_mb);
    supply->match_time_limit_s = settings->match_time_limit_s;
    return (choose_level(supply, settings->sandbox, why) &&
            (settings->skips_trial || hosts_calibrate(supply, why))) ||
           FAIL_AS(why, sandbox_code(why),
                   "robots play only in a sandbox, and a trial of it failed: %s%s", why->message,
                   settings->is_for_doctor ? "" : HOSTS_SEE_DOCTOR);
}

static int machine_memory_mb(void) {
    return (int)(sysconf(_SC_PHYS_PAGES) / (1024L * 1024 / sysconf(_SC_PAGESIZE)));
}

/* Spares may have a quarter of the memory at most, and the matches have the rest. */
static bool share_out_memory(host_supply *supply, const hosts_settings *settings, failure *why) {
    int total_mb = settings->total_memory_mb > 0 ? settings->total_memory_mb : machine_memory_mb();
    int most_spares = total_mb / 4 / HOSTS_HOST_MEMORY_MB;
    int spare_count = settings->spare_hosts < most_spares ? settings->spare_hosts : most_spares;
    supply->host_memory_mb = settings->robot_memory_mb + HOSTS_HOST_MEMORY_MB;
    supply->machine =
        capacity_create(total_mb - spare_count * HOSTS_HOST_MEMORY_MB, !settings->never_pins);
    supply->reserve = spare_count > 0 ? spares_create(spare_count, start_host, supply, why) : NULL;
    return spare_count <= 0 || supply->reserve != NULL;
}

host_supply *hosts_create(const hosts_settings *settings, failure *why) {
    host_supply *supply = memory_new(1, sizeof *supply);
    if (!set_up(supply, settings, why) || !share_out_memory(supply, settings, why)) {
        hosts_destroy(supply);
        return NULL;
    }
    if (!settings->is_quiet) {
        log_level_in_force(supply);
    }
    return supply;
}

void hosts_destroy(host_supply *supply) {
    if (supply != NULL) {
        spares_destroy(supply->reserve);
        capacity_destroy(supply->machine);
        host_jars_free(&supply->jar_set);
        free(supply);
    }
}

int64_t hosts_cpu_constant_ns(const host_supply *supply) {
    return supply->cpu_constant_ns;
}

const char *hosts_sandbox_level(const host_supply *supply) {
    return sandbox_level_name(supply->level);
}

const char *hosts_fallback_cause(const host_supply *supply) {
    return supply->fallback_cause.message[0] == '\0' ? NULL : supply->fallback_cause.message;
}

int hosts_match_time_limit_s(const host_supply *supply) {
    return supply->match_time_limit_s;
}

int hosts_build_time_limit_s(const host_supply *supply) {
    return supply->build_time_limit_s;
}

const char *hosts_compiling_jars(const host_supply *supply) {
    return supply->compiling_jars;
}
