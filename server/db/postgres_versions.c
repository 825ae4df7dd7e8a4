/* Which versions of PostgreSQL's programs this machine has, and which of them suits a job. */
#include "db/postgres.h"

#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

typedef enum { FROM_USER = 1, FROM_SYSTEM = 2, FROM_PATH = 4, FROM_ANYWHERE = 7 } source;

typedef struct {
    const char *program;
    int lowest, highest; /* major versions, ends included */
    bool wants_oldest;   /* of those, rather than the newest */
    bool wants_release;  /* since a beta's files may not open in the release that follows it */
} search;

/* From a line such as "pg_dump (PostgreSQL) 15.18 (Debian ...)". 0 if it is not there to run. */
static int ask_version(char *folder, const char *program, bool *is_release) {
    static const char MARK[] = "(PostgreSQL) ";
    postgres_setup setup = {.uid = geteuid(),
                            .programs = folder,
                            .folder_fd = -1,
                            .log_fd = open("/dev/null", O_WRONLY | O_CLOEXEC)};
    char *path = text_format("%s/%s", folder, program);
    char line[256] = "";
    postgres_pipe answer;
    failure ignored;
    bool has_answered = false;
    if (access(path, X_OK) == 0 &&
        postgres_read_from(&answer, &setup, (const char *[]){program, "--version", NULL}, -1,
                           &ignored)) {
        has_answered = fgets(line, sizeof line, answer.stream) != NULL;
        has_answered = postgres_close(&answer, &ignored) && has_answered;
    }
    free(path);
    close(setup.log_fd);
    char *rest = has_answered ? strstr(line, MARK) : NULL;
    int version = rest == NULL ? 0 : (int)strtol(rest + strlen(MARK), &rest, 10);
    *is_release = rest != NULL && *rest == '.';
    return version;
}

/* Of two folders with the same version, the first is kept. */
static void consider(postgres_setup *best, const search *wanted, const char *name) {
    char *folder = realpath(name, NULL);
    bool is_release = false;
    int version = folder == NULL ? 0 : ask_version(folder, wanted->program, &is_release);
    bool suits = version > 0 && version >= wanted->lowest && version <= wanted->highest &&
                 (is_release || !wanted->wants_release);
    if (suits && (best->programs == NULL ||
                  (wanted->wants_oldest ? version < best->version : version > best->version))) {
        free(best->programs);
        best->programs = folder;
        best->version = version;
    } else {
        free(folder);
    }
}

/* Debian and Red Hat keep each major version in a folder of its own, off the PATH. */
static void consider_system(postgres_setup *best, const search *wanted) {
    glob_t found = {0};
    glob("{/usr/lib/postgresql/,/usr/pgsql-}*/bin", GLOB_BRACE, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        consider(best, wanted, found.gl_pathv[i]);
    }
    globfree(&found);
}

static void consider_path(postgres_setup *best, const search *wanted) {
    const char *path = getenv("PATH");
    char *folders = text_copy(path == NULL ? "" : path);
    for (char *rest = folders; rest != NULL;) {
        const char *folder = strsep(&rest, ":");
        if (folder[0] == '/') {
            consider(best, wanted, folder);
        }
    }
    free(folders);
}

static bool find(postgres_setup *setup, const search *wanted, source sources) {
    setup->programs = NULL;
    if ((sources & FROM_USER) != 0 && setup->preferred != NULL) {
        consider(setup, wanted, setup->preferred);
    }
    if ((sources & FROM_SYSTEM) != 0) {
        consider_system(setup, wanted);
    }
    if ((sources & FROM_PATH) != 0) {
        consider_path(setup, wanted);
    }
    return setup->programs != NULL;
}

static bool check_preferred(const postgres_setup *setup, int version, failure *why) {
    postgres_setup named = *setup;
    if (!find(&named, &(search){"postgres", .highest = INT_MAX}, FROM_USER)) {
        return FAIL(why, FAILURE_INVALID, "--postgres: there is no program %s/postgres",
                    setup->preferred);
    }
    free(named.programs);
    return named.version >= version ||
           FAIL(why, FAILURE_INVALID,
                "--postgres names PostgreSQL %d, which cannot read data written by %d",
                named.version, version);
}

static bool find_for_new_cluster(postgres_setup *setup, failure *why) {
    const search any = {"postgres", .highest = INT_MAX};
    return postgres_find_successor(setup, 0) || find(setup, &any, FROM_SYSTEM) ||
           find(setup, &any, FROM_PATH) ||
           FAIL(why, FAILURE_SYSTEM,
                "PostgreSQL is not installed; install the postgresql package, or name a "
                "database with --database");
}

bool postgres_find_programs(postgres_setup *setup, int version, failure *why) {
    if (setup->preferred != NULL && !check_preferred(setup, version, why)) {
        return false;
    }
    if (version == 0) {
        return find_for_new_cluster(setup, why);
    }
    return find(setup, &(search){"postgres", .lowest = version, .highest = version},
                FROM_ANYWHERE) ||
           FAIL(why, FAILURE_SYSTEM,
                "the data is whole, but only PostgreSQL %1$d can read it, and that is not "
                "installed. Install it:\n"
                "    sudo apt install postgresql-%1$d\n"
                "If apt no longer offers it, first add the PostgreSQL project's own packages:\n"
                "    sudo apt install postgresql-common\n"
                "    sudo /usr/share/postgresql-common/pgdg/apt.postgresql.org.sh\n"
                "Any other PostgreSQL %1$d will do, with its bin folder on PATH. Then start "
                "Tankard again, which moves the data to the newest version installed",
                version);
}

bool postgres_find_successor(postgres_setup *setup, int version) {
    bool is_named = setup->preferred != NULL;
    const search newer = {"postgres", version + 1, INT_MAX, .wants_release = !is_named};
    return find(setup, &newer, is_named ? FROM_USER : FROM_SYSTEM);
}

bool postgres_find_pg_dump(postgres_setup *setup, int version, failure *why) {
    return find(setup, &(search){"pg_dump", version, INT_MAX, .wants_oldest = true},
                FROM_ANYWHERE) ||
           FAIL(why, FAILURE_SYSTEM,
                "the database is PostgreSQL %1$d, and no pg_dump here is that new; install "
                "postgresql-client-%1$d",
                version);
}

bool postgres_find_pg_restore(postgres_setup *setup, failure *why) {
    return find(setup, &(search){"pg_restore", .highest = INT_MAX}, FROM_ANYWHERE) ||
           FAIL(why, FAILURE_SYSTEM, "pg_restore is not installed; install postgresql-client");
}
