#include "sandbox/sandbox.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <jansson.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/pidfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"
#include "peerhost/warden.h"
#include "sandbox/command.h"

enum { NOBODY = 65534, OUTPUT_BYTES = 16 * 1024 };

enum { MAX_FDS = WARDEN_FIRST_FILE_FD + SANDBOX_MAX_FILES };

static const char *const LEVEL_NAMES[] = {[SANDBOX_AUTO] = "auto",
                                          [SANDBOX_NAMESPACES] = "namespaces",
                                          [SANDBOX_LANDLOCK] = "landlock",
                                          NULL};

const char *sandbox_level_name(sandbox_level level) {
    return LEVEL_NAMES[level];
}

bool sandbox_parse_level(const char *name, void *level, failure *why) {
    if (!text_is_among(name, LEVEL_NAMES)) {
        return FAIL(why, FAILURE_INVALID, "expected auto, namespaces or landlock, not \"%s\"",
                    name);
    }
    *(sandbox_level *)level = (sandbox_level)text_index(name, LEVEL_NAMES);
    return true;
}

/* Gives the process fds[N] as its descriptor N, and no others. */
static bool arrange_descriptors(int *fds, int count) {
    for (int i = 0; i < count; i++) {
        fds[i] = fcntl(fds[i], F_DUPFD, count); /* out of the way first */
    }
    for (int i = 0; i < count; i++) {
        if (dup2(fds[i], i) < 0) {
            return false;
        }
    }
    closefrom(count);
    return true;
}

/* Under root, limits on threads are not enforced and any hole would be a hole to root. */
static bool leave_root(void) {
    return geteuid() != 0 ||
           (setgroups(0, NULL) == 0 && setgid(NOBODY) == 0 && setuid(NOBODY) == 0);
}

/*
 * Leaves the terminal, and its Ctrl-C, to us. Linux may schedule each session as a group, which
 * shields a bot that goes by the clock, but makes a hand-off a tenth dearer.
 */
static bool leave_terminal(bool keeps_session) {
    int terminal = open("/dev/tty", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    bool has_left = terminal < 0 ? errno == ENXIO : ioctl(terminal, TIOCNOTTY) == 0;
    close(terminal);
    return keeps_session && has_left ? setpgid(0, 0) == 0 : setsid() >= 0;
}

/* Runs between fork and exec, so it may only make system calls. */
_Noreturn static void become_warden(char **command, int *fds, int fd_count, bool has_handoff) {
    /* Without a locale Java is ASCII-only. Each malloc arena reserves 64 MB of address space. */
    char *environment[] = {"LC_ALL=C.UTF-8", "MALLOC_ARENA_MAX=2", NULL};
    const char *complaint = "cannot become the user nobody\n";
    int status = WARDEN_EXIT_STILL_ROOT;
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (leave_terminal(has_handoff) && arrange_descriptors(fds, fd_count) && leave_root()) {
        fexecve(WARDEN_PROGRAM_FD, command, environment);
        complaint = "cannot run a program from memory\n";
        status = WARDEN_EXIT_NOT_EXECUTED;
    }
    file_write_all(STDERR_FILENO, bytes_of_text(complaint));
    _exit(status);
}

/* Since Linux 6.3 a machine may want to be told that a file will be run; older ones refuse that. */
static int open_content(bytes content) {
    enum { EXECUTABLE = 0x10 }; /* MFD_EXEC */
    int fd = memfd_create("file", MFD_CLOEXEC | EXECUTABLE);
    fd = fd >= 0 ? fd : memfd_create("file", MFD_CLOEXEC);
    if (fd >= 0 && (!file_write_all(fd, content) || lseek(fd, 0, SEEK_SET) != 0)) {
        close(fd);
        return -1;
    }
    return fd;
}

/* A file that cannot grow: unlike a pipe, it never blocks the guest and needs no draining. */
static int open_output(void) {
    int fd = memfd_create("output", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (fd >= 0 && (ftruncate(fd, OUTPUT_BYTES) != 0 || fcntl(fd, F_ADD_SEALS, F_SEAL_GROW) != 0)) {
        close(fd);
        return -1;
    }
    return fd;
}

/* Opens the rest of the warden's descriptors, after the program's. Returns how many it has in all.
 */
static int open_contents(int *fds, const sandbox_plan *plan) {
    int count = WARDEN_PROGRAM_FD;
    fds[count++] = open_content(plan->program);
    for (size_t i = 0; i < plan->file_count && fds[count - 1] >= 0; i++) {
        fds[count++] = open_content(plan->files[i].content);
    }
    return count;
}

static bool launch(sandbox *box, char **command, const sandbox_plan *plan, int info_fd) {
    int lifeline[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, lifeline) != 0) {
        return false;
    }
    box->lifeline_fd = lifeline[0];
    int null_fd = open("/dev/null", O_RDONLY | O_CLOEXEC);
    int fds[MAX_FDS] = {null_fd,
                        box->output_fd,
                        box->output_fd,
                        [WARDEN_GUEST_FD] = plan->shared_fd < 0 ? null_fd : plan->shared_fd,
                        [WARDEN_INFO_FD] = info_fd,
                        [WARDEN_LIFELINE_FD] = lifeline[1]};
    int count = open_contents(fds, plan);
    pid_t child = null_fd >= 0 && fds[count - 1] >= 0 ? fork() : -1;
    if (child == 0) {
        become_warden(command, fds, count, plan->shared_fd >= 0);
    }
    int cause = errno;
    close(null_fd);
    for (int i = WARDEN_LIFELINE_FD; i < count; i++) {
        close(fds[i]);
    }
    errno = cause;
    box->warden = child > 0 ? child : 0;
    return child > 0;
}

/* If no guest is named, the warden is about to end and will say why. */
static void find_guest(sandbox *box, int info_fd) {
    json_t *info = json_loadfd(info_fd, 0, NULL);
    pid_t guest = (pid_t)json_integer_value(json_object_get(info, "child-pid"));
    json_decref(info);
    if (guest > 0 && clock_getcpuclockid(guest, &box->guest_clock) == 0 &&
        clock_getcpuclockid(box->warden, &box->warden_clock) == 0) {
        box->guest = guest;
        box->guest_fd = pidfd_open(guest, 0);
    }
}

static bool run_warden(sandbox *box, char **command, const sandbox_plan *plan) {
    int info[2];
    if (pipe2(info, O_CLOEXEC) != 0) {
        return false;
    }
    bool launched = launch(box, command, plan, info[1]);
    close(info[1]);
    if (launched) {
        find_guest(box, info[0]);
    }
    close(info[0]);
    return launched;
}

bool sandbox_start(sandbox *box, const sandbox_plan *plan, failure *why) {
    assert(plan->file_count <= SANDBOX_MAX_FILES);
    char **command = sandbox_command_make(plan, why);
    if (command == NULL) {
        return false;
    }
    *box = (sandbox){.lifeline_fd = -1, .guest_fd = -1, .output_fd = open_output()};
    bool started = (box->output_fd >= 0 && run_warden(box, command, plan)) ||
                   FAIL_ERRNO(why, "cannot start a sandbox");
    sandbox_command_free(command);
    if (!started) {
        sandbox_stop(box);
    }
    return started;
}

static void reap(sandbox *box, int options) {
    int status = 0;
    if (box->warden != 0 && TEMP_FAILURE_RETRY(waitpid(box->warden, &status, options)) != 0) {
        box->warden = 0;
        box->exit_status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    }
}

static failure_code code_of_exit(int status) {
    switch (status) {
    case WARDEN_EXIT_NO_SCRATCH_FOLDER:
        return CODE_NO_SCRATCH_FOLDER;
    case WARDEN_EXIT_STILL_ROOT:
        return CODE_CANNOT_LEAVE_ROOT;
    case WARDEN_EXIT_NOT_EXECUTED:
        return CODE_NO_MEMORY_PROGRAMS;
    default:
        return CODE_NO_SANDBOX;
    }
}

bool sandbox_probe(const sandbox_plan *plan, failure *why) {
    sandbox_plan probe = *plan;
    probe.arguments = (const char *const[]){"--probe", NULL};
    probe.shared_fd = -1;
    sandbox box;
    if (!sandbox_start(&box, &probe, why)) {
        return false;
    }
    reap(&box, 0);
    char output[300];
    sandbox_read_output(&box, output, sizeof output);
    sandbox_stop(&box);
    return box.exit_status == 0 ||
           FAIL_AS(why, code_of_exit(box.exit_status), "%s (status %d)", output, box.exit_status);
}

int64_t sandbox_cpu_ns(const sandbox *box) {
    return box->guest == 0 ? 0 : clock_read_ns(box->guest_clock) + clock_read_ns(box->warden_clock);
}

bool sandbox_has_ended(sandbox *box) {
    reap(box, WNOHANG);
    return box->warden == 0;
}

/* seccomp keeps a guest from sending itself these signals, and from exiting with their statuses. */
bool sandbox_was_killed(const sandbox *box) {
    return box->exit_status == 128 + SIGKILL || box->exit_status == 128 + SIGTERM;
}

void sandbox_read_output(const sandbox *box, char *text, size_t size) {
    ssize_t got = pread(box->output_fd, text, size - 1, 0);
    size_t length = got > 0 ? strnlen(text, (size_t)got) : 0;
    while (length > 0 && text[length - 1] == '\n') {
        length--;
    }
    text[length] = '\0';
    text_mend(text, length);
    text_blank_controls(text);
}

/* Killing the guest itself lets bubblewrap reap it, so its CPU time counts as ours. */
void sandbox_stop(sandbox *box) {
    if (box->guest_fd < 0 || pidfd_send_signal(box->guest_fd, SIGKILL, NULL, 0) != 0) {
        shutdown(box->lifeline_fd, SHUT_RDWR);
    }
    reap(box, 0);
    close(box->lifeline_fd);
    close(box->guest_fd);
    close(box->output_fd);
    box->lifeline_fd = box->guest_fd = box->output_fd = -1;
}
