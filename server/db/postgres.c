#include "db/postgres.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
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

/* Goes by way of high numbers, since a source may sit where another belongs. */
static bool arrange_descriptors(const postgres_setup *setup, int input_fd, int output_fd) {
    int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    int sources[INHERITED_FD_COUNT] = {
        [STDIN_FILENO] = input_fd < 0 ? nothing : input_fd,
        [STDOUT_FILENO] = output_fd < 0 ? setup->log_fd : output_fd,
        [STDERR_FILENO] = setup->log_fd,
        [FOLDER_FD] = setup->folder_fd < 0 ? nothing : setup->folder_fd,
    };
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
static _Noreturn void become(const postgres_setup *setup, const char *const *command, int input_fd,
                             int output_fd, pid_t parent) {
    /* None of ours, so that a PGDATA or PGPORT meant for another cluster has no effect. */
    static char *const BARE_ENVIRONMENT[] = {"PATH=/usr/bin:/bin", "LC_ALL=C", NULL};
    bool is_bare = setup->environment == NULL;
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    /*
     * In a session of its own it misses Ctrl-C, and stays up while matches are handed back. The
     * death signal, which asks for a fast shutdown, must be set after the change of account.
     */
    if (setsid() >= 0 && arrange_descriptors(setup, input_fd, output_fd) &&
        (!is_bare || chdir("/") == 0) && change_account(setup) &&
        prctl(PR_SET_PDEATHSIG, SIGINT) == 0 && getppid() == parent) {
        execve(command[0], (char *const *)command, is_bare ? BARE_ENVIRONMENT : setup->environment);
    }
    file_write_all(STDERR_FILENO, bytes_of_text(strerrordesc_np(errno)));
    _exit(127);
}

pid_t postgres_spawn(const postgres_setup *setup, const char *const *arguments, int input_fd,
                     int output_fd, failure *why) {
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
        become(setup, command, input_fd, output_fd, parent);
    }
    if (child < 0) {
        failure_set_errno(why, "cannot start %s", path);
    }
    free(path);
    return child;
}

bool postgres_wait(pid_t child, const char *name, failure *why) {
    int status = -1;
    TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
    return status == 0 || FAIL(why, FAILURE_SYSTEM, "%s failed", name);
}

bool postgres_run(const postgres_setup *setup, const char *const *arguments, failure *why) {
    pid_t child = postgres_spawn(setup, arguments, -1, -1, why);
    return child >= 0 && postgres_wait(child, arguments[0], why);
}

static bool open_pipe(postgres_pipe *self, const postgres_setup *setup,
                      const char *const *arguments, bool we_read, int input_fd, failure *why) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return FAIL_ERRNO(why, "cannot make a pipe");
    }
    int ours = ends[we_read ? 0 : 1];
    int theirs = ends[we_read ? 1 : 0];
    self->name = arguments[0];
    self->child =
        postgres_spawn(setup, arguments, we_read ? input_fd : theirs, we_read ? theirs : -1, why);
    close(theirs);
    if (self->child < 0) {
        close(ours);
        return false;
    }
    self->stream = fdopen(ours, we_read ? "r" : "w");
    if (self->stream == NULL) {
        abort(); /* out of memory, as in base/memory.h */
    }
    return true;
}

bool postgres_read_from(postgres_pipe *self, const postgres_setup *setup,
                        const char *const *arguments, int input_fd, failure *why) {
    return open_pipe(self, setup, arguments, true, input_fd, why);
}

bool postgres_write_to(postgres_pipe *self, const postgres_setup *setup,
                       const char *const *arguments, failure *why) {
    return open_pipe(self, setup, arguments, false, -1, why);
}

bool postgres_close(postgres_pipe *self, failure *why) {
    bool was_whole = ferror(self->stream) == 0;
    was_whole = fclose(self->stream) == 0 && was_whole;
    return postgres_wait(self->child, self->name, why) &&
           (was_whole || FAIL(why, FAILURE_SYSTEM, "%s ended early", self->name));
}

bool postgres_quote_log(const postgres_setup *setup, failure *why) {
    char tail[400] = "";
    off_t size = lseek(setup->log_fd, 0, SEEK_END);
    off_t start = size < (off_t)sizeof tail ? 0 : size - (off_t)sizeof tail + 1;
    ssize_t got = pread(setup->log_fd, tail, sizeof tail - 1, start);
    if (got > 0 && tail[got - 1] == '\n') {
        tail[got - 1] = '\0';
    }
    const char *line_end = start == 0 ? NULL : strchr(tail, '\n');
    return got > 0 &&
           FAIL(why, why->kind, "%s:\n%s", why->message, line_end == NULL ? tail : line_end + 1);
}
