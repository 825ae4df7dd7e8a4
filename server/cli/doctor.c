/* `tankard doctor`: checks that this machine can play robots, and says how to mend it. */
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "archive/samples.h"
#include "base/clock.h"
#include "base/files.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/host_options.h"
#include "db/postgres.h"
#include "hosts/host_jars.h"
#include "hosts/hosts.h"
#include "hosts/java.h"
#include "play/budget.h"

/* Goes on below the third column. */
#define NEXT_LINE "\n                    "

/* A check appends what it found, or else fails with the cause and the cure. */
typedef struct {
    const char *subject;
    bool (*run)(buffer *found, failure *why);
    bool is_vital; /* no match can be played without it */
} check;

/* From the command line, for the checks to read. */
static hosts_settings hosts = {
    .robot_memory_mb = HOSTS_DEFAULT_ROBOT_MEMORY_MB, .is_quiet = true, .is_for_doctor = true};

static bool check_kernel(buffer *found, failure *why) {
    struct utsname system;
    uname(&system);
    buffer_printf(found, "Linux %s", system.release);
    return strverscmp(system.release, "5.14") >= 0 ||
           FAIL(why, FAILURE_SYSTEM,
                "Linux %s counts all robots' threads together; upgrade to 5.14 or later",
                system.release);
}

static bool check_java(buffer *found, failure *why) {
    java_runtime java;
    if (!java_find(&java, why)) {
        return false;
    }
    buffer_printf(found, "Java %d in %s", java.release, java.home);
    return true;
}

static bool check_api(buffer *found, failure *why) {
    host_jars jars;
    bool loaded = host_jars_load(&jars, NULL, why);
    host_jars_free(&jars);
    buffer_printf(found, "%s", host_jars_describe_api());
    return loaded;
}

static bool check_samples(buffer *found, failure *why) {
    sample_set *samples = samples_open(why);
    if (samples == NULL) {
        return false;
    }
    buffer_printf(found, "%zu robots and teams", samples_count(samples));
    samples_close(samples);
    return true;
}

static bool check_postgresql(buffer *found, failure *why) {
    postgres_setup setup = {0};
    if (!postgres_choose_account(&setup, why) || !postgres_find_programs(&setup, 0, why)) {
        return false;
    }
    buffer_printf(found, "%s", setup.programs);
    free(setup.programs);
    return true;
}

static bool check_runtime(bot_runtime runtime, buffer *found, failure *why) {
    const char *folder = hosts.bot_runtimes != NULL ? hosts.bot_runtimes : RUNTIMES_DEFAULT_FOLDER;
    json_t *all = runtimes_describe(folder);
    const json_t *own = json_field(all, bot_runtime_name(runtime));
    char *packages = runtime_list_packages(own);
    buffer_printf(found, "Bot API %s in %s%s%s", json_text_at(own, "api_version"), folder,
                  packages[0] == '\0' ? "" : ", with ", packages);
    free(packages);
    json_decref(all);
    return own != NULL ||
           FAIL(why, FAILURE_SYSTEM,
                "no Bot API in %s/%s, so Tank Royale bots in this language cannot be hosted; run "
                "`make bot-runtimes`",
                folder, bot_runtime_name(runtime));
}

static bool check_python_runtime(buffer *found, failure *why) {
    return check_runtime(RUNTIME_PYTHON, found, why);
}

static bool check_java_runtime(buffer *found, failure *why) {
    return check_runtime(RUNTIME_JAVA, found, why);
}

static bool setting_is(const char *path, const char *value) {
    buffer content = {0};
    failure ignored;
    bool matches =
        file_read(path, 64, &content, &ignored) && text_equal(buffer_text(&content), value);
    buffer_free(&content);
    return matches;
}

static bool bubblewrap_is_old(void) {
    char version[32] = "";
    FILE *answer = popen("bwrap --version", "r"); /* NOLINT(cert-env33-c): a fixed command */
    if (answer == NULL) {
        return false;
    }
    bool is_known = fscanf(answer, "bubblewrap %31s", version) == 1;
    pclose(answer);
    return is_known && strverscmp(version, "0.8") < 0;
}

/* By the permissions that it, and each folder above it, gives to other users. */
static bool is_open_to_others(const char *path) {
    char *real = realpath(path, NULL);
    bool is_open = real != NULL;
    for (char *at = real; is_open && !text_equal(at, "/"); at = dirname(at)) {
        struct stat status;
        is_open = stat(at, &status) == 0 && (status.st_mode & S_IXOTH) != 0;
    }
    free(real);
    return is_open;
}

static bool others_can_reach_java(void) {
    java_runtime java;
    failure ignored;
    return java_find(&java, &ignored) && is_open_to_others(java.home);
}

static const char *cure_for_namespaces(void) {
    char *bubblewrap = file_find_program("bwrap");
    if (bubblewrap == NULL) {
        return "install bubblewrap";
    }
    bool is_out_of_reach =
        geteuid() == 0 && !(is_open_to_others(bubblewrap) && others_can_reach_java());
    free(bubblewrap);
    if (setting_is("/proc/sys/kernel/unprivileged_userns_clone", "0\n")) {
        return "allow user namespaces: sysctl kernel.unprivileged_userns_clone=1";
    }
    if (setting_is("/proc/sys/user/max_user_namespaces", "0\n")) {
        return "allow user namespaces: sysctl user.max_user_namespaces=10000";
    }
    if (setting_is("/proc/sys/kernel/apparmor_restrict_unprivileged_userns", "1\n")) {
        return "give bwrap an AppArmor profile that allows user namespaces (see docs/sandbox.md)";
    }
    if (bubblewrap_is_old()) {
        return "upgrade bubblewrap to 0.8 or later";
    }
    if (is_out_of_reach) {
        return "robots run as the user nobody, who must be able to reach Java and bwrap";
    }
    return "bwrap must be able to make user namespaces and mounts; in a container that takes "
           "a looser seccomp and AppArmor profile (see docs/sandbox.md)";
}

static const char *likely_cure(failure_code code) {
    if (code == CODE_CANNOT_LEAVE_ROOT) {
        return "run Tankard as an ordinary user, or let root keep CAP_SETUID and CAP_SETGID";
    }
    if (code == CODE_NO_MEMORY_PROGRAMS) {
        return "allow programs in memory files: sysctl vm.memfd_noexec=1";
    }
    if (code == CODE_NO_SCRATCH_FOLDER) {
        return "point TMPDIR at a folder with room, which the robots' user can write";
    }
    if (hosts.sandbox == SANDBOX_LANDLOCK) {
        return "Landlock needs Linux 5.13 or later, with landlock in its lsm= list; in Docker, "
               "release 23 or later";
    }
    return cure_for_namespaces();
}

static void describe_level(buffer *found, const host_supply *supply) {
    budget allowed = budget_calibrated(hosts_cpu_constant_ns(supply));
    buffer_printf(found, "%s: a confined JVM answers; the turn budget here is %.0f ms",
                  hosts_sandbox_level(supply), (double)allowed.turn_ns / MILLISECOND_NS);
    if (!hosts_allow_native_bots(supply)) {
        buffer_printf(found, NEXT_LINE "This level cannot host Tank Royale bots");
    }
    const char *cause = hosts_fallback_cause(supply);
    if (cause != NULL) {
        buffer_printf(found, NEXT_LINE "Namespaces failed: %s" NEXT_LINE "To mend it: %s", cause,
                      cure_for_namespaces());
    }
}

static bool check_sandbox(buffer *found, failure *why) {
    host_supply *supply = hosts_create(&hosts, why);
    if (supply == NULL) {
        return FAIL(why, FAILURE_SYSTEM, "%s" NEXT_LINE "To mend it: %s", why->message,
                    likely_cure(why->code));
    }
    describe_level(found, supply);
    hosts_destroy(supply);
    return true;
}

/* The sandbox comes last: it rests on the other vital checks, and would only repeat them. */
static const check CHECKS[] = {
    {"kernel", check_kernel, false},          {"samples", check_samples, false},
    {"postgresql", check_postgresql, false},  {"Python bots", check_python_runtime, false},
    {"Java bots", check_java_runtime, false}, {"java", check_java, true},
    {"robot API", check_api, true},           {"sandbox", check_sandbox, true},
};

static bool run_check(const check *row) {
    buffer found = {0};
    failure why;
    bool passed = row->run(&found, &why);
    const char *verdict = row->is_vital ? "FAILED" : "warning";
    printf("%-8s%-12s%s\n", passed ? "ok" : verdict, row->subject,
           passed ? buffer_text(&found) : why.message);
    buffer_free(&found);
    return passed || !row->is_vital;
}

int doctor_command(int argc, char **argv) {
    const command_option options[] = {SANDBOX_OPTION(hosts), RUNTIMES_OPTION(hosts)};
    const command_syntax syntax = {
        .name = "doctor",
        .description = "Checks that this machine can play robots, and says how to mend it.",
        .options = options,
        .option_count = COUNT_OF(options),
        .reads_environment = true,
    };
    command_line line = options_parse(&syntax, argc, argv);
    if (!line.proceed) {
        return line.exit_status;
    }
    bool healthy = true;
    for (const check *row = CHECKS; row < CHECKS + COUNT_OF(CHECKS); row++) {
        if (healthy || row->run != check_sandbox) {
            healthy &= run_check(row);
        }
    }
    return healthy ? EXIT_DONE : EXIT_FAILED;
}
