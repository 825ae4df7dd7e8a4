#include "store/postgres.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <grp.h>
#include <libgen.h>
#include <pwd.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.h"
#include "base/text.h"

enum { FOLDER_FD = 3, INHERITED_FD_COUNT = 4 };

bool postgres_choose_account(postgres_setup *setup, failure *why) {
    setup->uid = geteuid();
    setup->gid = getegid();
    if (setup->uid != 0) {
        return true;
    }
    const struct passwd *account = getpwnam("postgres");
    if (account == NULL) {
        return FAIL(why, FAILURE_SYSTEM,
                    "PostgreSQL cannot run as root, and there is no account named postgres; "
                    "install the postgresql package, or run Tankard as an ordinary user");
    }
    setup->uid = account->pw_uid;
    setup->gid = account->pw_gid;
    return true;
}

/* Debian and Red Hat keep each major version in a folder of its own, off the PATH. */
static char *find_versioned_server(int version) {
    glob_t found = {0};
    glob("{/usr/lib/postgresql/,/usr/pgsql-}*/bin/postgres", GLOB_BRACE, NULL, &found);
    const char *best = NULL;
    long best_version = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        long offered = strtol(path + strcspn(path, "0123456789"), NULL, 10);
        if (version == 0 ? offered > best_version : offered == version) {
            best = path;
            best_version = offered;
        }
    }
    char *server = best == NULL ? NULL : text_copy(best);
    globfree(&found);
    return server;
}

bool postgres_find_programs(postgres_setup *setup, int version, failure *why) {
    char *server = find_versioned_server(version);
    if (server == NULL) {
        server = file_find_program("postgres");
    }
    if (server == NULL && version != 0) {
        return FAIL(why, FAILURE_SYSTEM,
                    "the data was written by PostgreSQL %d, which is not installed; "
                    "install postgresql-%d",
                    version, version);
    }
    if (server == NULL) {
        return FAIL(why, FAILURE_SYSTEM,
                    "PostgreSQL is not installed; install the postgresql package, or name a "
                    "database with --database");
    }
    setup->programs = text_copy(dirname(server));
    free(server);
    return true;
}

/* Goes by way of high numbers, since a source may sit where another belongs. */
static bool arrange_descriptors(const postgres_setup *setup, int input_fd) {
    int sources[INHERITED_FD_COUNT] = {input_fd, setup->log_fd,
                                       setup->log_fd, [FOLDER_FD] = setup->folder_fd};
    for (int fd = 0; fd < INHERITED_FD_COUNT; fd++) {
        sources[fd] = fcntl(sources[fd], F_DUPFD_CLOEXEC, INHERITED_FD_COUNT);
    }
    for (int fd = 0; fd < INHERITED_FD_COUNT; fd++) {
        if (dup2(sources[fd], fd) < 0) {
            return false;
        }
    }
    closefrom(INHERITED_FD_COUNT);
    return true;
}

static bool change_account(const postgres_setup *setup) {
    return geteuid() == setup->uid ||
           (setgroups(0, NULL) == 0 && setgid(setup->gid) == 0 && setuid(setup->uid) == 0);
}

/* Runs between fork and exec, where it must not allocate. */
static _Noreturn void become(const postgres_setup *setup, const char *path,
                             const char *const *arguments, int input_fd, pid_t parent) {
    /* None of ours, so that a PGDATA or PGPORT meant for another cluster has no effect. */
    static const char *const ENVIRONMENT[] = {"PATH=/usr/bin:/bin", "LC_ALL=C", NULL};
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    /*
     * In a session of its own it misses Ctrl-C, and stays up while matches are handed back. The
     * death signal, which asks for a fast shutdown, must be set after the change of account.
     */
    if (setsid() >= 0 && arrange_descriptors(setup, input_fd) && chdir("/") == 0 &&
        change_account(setup) && prctl(PR_SET_PDEATHSIG, SIGINT) == 0 && getppid() == parent) {
        execve(path, (char *const *)arguments, (char *const *)ENVIRONMENT);
    }
    file_write_all(STDERR_FILENO, bytes_of_text(strerrordesc_np(errno)));
    _exit(127);
}

pid_t postgres_spawn(const postgres_setup *setup, const char *const *arguments, const char *input,
                     failure *why) {
    int input_pipe[2];
    if (pipe2(input_pipe, O_CLOEXEC) != 0) {
        failure_set_errno(why, "cannot make a pipe");
        return -1;
    }
    file_write_all(input_pipe[1], bytes_of_text(input));
    close(input_pipe[1]);

    char *path = arguments[0][0] == '/' ? text_copy(arguments[0])
                                        : text_format("%s/%s", setup->programs, arguments[0]);
    /* They find one another by their own first argument. */
    const char *command[32] = {path};
    for (size_t i = 1; arguments[i] != NULL; i++) {
        command[i] = arguments[i];
    }
    pid_t parent = getpid();
    pid_t child = fork();
    if (child == 0) {
        become(setup, path, command, input_pipe[0], parent);
    }
    if (child < 0) {
        failure_set_errno(why, "cannot start %s", path);
    }
    free(path);
    close(input_pipe[0]);
    return child;
}

bool postgres_run(const postgres_setup *setup, const char *const *arguments, const char *input,
                  failure *why) {
    pid_t child = postgres_spawn(setup, arguments, input, why);
    int status = -1;
    if (child < 0) {
        return false;
    }
    TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
    return status == 0 || FAIL(why, FAILURE_SYSTEM, "%s failed", arguments[0]);
}
