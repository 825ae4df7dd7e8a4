#include "db/backup.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/log.h"
#include "db/maintenance.h"
#include "db/postgres.h"
#include "db/progress.h"

#define POLL_INTERVAL_US 20000

static void append_quoted(buffer *out, const PQconninfoOption *option) {
    buffer_printf(out, "%s='", option->keyword);
    for (const char *c = option->val; *c != '\0'; c++) {
        buffer_printf(out, "%s%c", *c == '\'' || *c == '\\' ? "\\" : "", *c);
    }
    buffer_printf(out, "' ");
}

/*
 * Every user of a machine can read a command line, so the URL's secrets are left out of it, and go
 * into the environment.
 */
static bool split_url(const char *url, buffer *argument, failure *why) {
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    bool good = true;
    for (const PQconninfoOption *option = options; good && option->keyword != NULL; option++) {
        if (option->val == NULL) {
            continue;
        }
        if (option->dispchar[0] != '*') {
            append_quoted(argument, option);
        } else if (option->envvar != NULL) {
            setenv(option->envvar, option->val, true);
        } else {
            good = FAIL(why, FAILURE_INVALID,
                        "pg_dump could be given the URL's %s only in public; put it in a service "
                        "file, and name that service in the URL",
                        option->keyword);
        }
    }
    PQconninfoFree(options);
    return good;
}

static bool aim_at_database(postgres_setup *tool, const maintenance *session, const char *url,
                            buffer *argument, failure *why) {
    buffer_printf(argument, "--dbname=fallback_application_name=pg_dump ");
    if (session->embedded != NULL) {
        tool->folder_fd = cluster_socket_folder_fd(session->embedded);
        buffer_printf(argument, "host=" POSTGRES_FOLDER " port=5432 user=tankard dbname=tankard");
        return true;
    }
    bool is_split = split_url(url, argument, why);
    tool->environment = environ;
    return is_split;
}

static bool is_running(pid_t child) {
    siginfo_t news = {0};
    return waitid(P_PID, (id_t)child, &news, WEXITED | WNOHANG | WNOWAIT) == 0 && news.si_pid == 0;
}

static bool dump(const postgres_setup *tool, const char *target, int file_fd, failure *why) {
    const char *const arguments[] = {"pg_dump", "--format=custom", "--no-password", target, NULL};
    pid_t child = postgres_spawn(tool, arguments, -1, file_fd, why);
    if (child < 0) {
        return false;
    }
    for (progress shown = progress_start(); is_running(child); usleep(POLL_INTERVAL_US)) {
        struct stat file;
        if (progress_is_due(&shown) && fstat(file_fd, &file) == 0) {
            log_info("written %.1f MB", (double)file.st_size / 1e6);
        }
    }
    return postgres_wait(child, "pg_dump", why) || postgres_quote_log(tool, why);
}

bool db_back_up(const database_place *place, int file_fd, failure *why) {
    maintenance session;
    postgres_setup tool = maintenance_tool_setup(place);
    buffer target = {0};
    bool done =
        maintenance_open(&session, place, false, why) &&
        (session.has_tankard ||
         FAIL(why, FAILURE_NOT_FOUND, "%s has none of Tankard's tables", session.name)) &&
        postgres_find_pg_dump(&tool, PQserverVersion(session.db.transaction) / 10000, why) &&
        aim_at_database(&tool, &session, place->url, &target, why);
    if (done) {
        log_info("backing up %s, with pg_dump %d", session.name, tool.version);
        done = dump(&tool, buffer_text(&target), file_fd, why);
    }
    buffer_free(&target);
    maintenance_tool_free(&tool);
    maintenance_close(&session);
    return done;
}
