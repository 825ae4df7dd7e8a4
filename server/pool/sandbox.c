#include "pool/sandbox.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <grp.h>
#include <jansson.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/pidfd.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"

enum { NOBODY = 65534, OUTPUT_BYTES = 16 * 1024, EXIT_NOT_STARTED = 126 };

/* bubblewrap's descriptors, after the standard three. */
enum { SHARED_FD = 3, INFO_FD, FIRST_FILE_FD, MAX_FDS = FIRST_FILE_FD + SANDBOX_MAX_FILES };

typedef LIST(char *) word_list;

#define ADD_WORDS(list, ...) add_words(list, (const char *const[]){__VA_ARGS__, NULL})

static void add_words(word_list *list, const char *const *words) {
    for (; *words != NULL; words++) {
        LIST_ADD(list, text_copy(*words));
    }
}

static void add_isolation(word_list *command) {
    ADD_WORDS(command, "--unshare-all", "--unshare-user", "--disable-userns", "--as-pid-1",
              "--die-with-parent", "--hostname", "tankard");
    /* The guest mounts its data folder with this, then drops it. */
    ADD_WORDS(command, "--cap-drop", "ALL", "--cap-add", "CAP_SYS_ADMIN");
    /* Without a locale Java is ASCII-only. Each malloc arena reserves 64 MB of address space. */
    ADD_WORDS(command, "--setenv", "LC_ALL", "C.UTF-8", "--setenv", "MALLOC_ARENA_MAX", "2");
}

static void add_system_files(word_list *command, const char *java_home) {
    static const char *const LIBRARIES[] = {"/usr/lib", "/usr/lib64", "/lib", "/lib64"};
    static const char *const DEVICES[] = {"/dev/null", "/dev/random", "/dev/urandom"};
    for (size_t i = 0; i < COUNT_OF(LIBRARIES); i++) {
        ADD_WORDS(command, "--ro-bind-try", LIBRARIES[i], LIBRARIES[i]);
    }
    for (size_t i = 0; i < COUNT_OF(DEVICES); i++) {
        ADD_WORDS(command, "--dev-bind", DEVICES[i], DEVICES[i]);
    }
    ADD_WORDS(command, "--ro-bind", java_home, java_home);

    /* Distributions move Java's settings here, and leave links behind. */
    glob_t settings = {0};
    glob("/etc/java*", GLOB_ONLYDIR, NULL, &settings);
    for (size_t i = 0; i < settings.gl_pathc; i++) {
        ADD_WORDS(command, "--ro-bind", settings.gl_pathv[i], settings.gl_pathv[i]);
    }
    globfree(&settings);
}

static word_list build_command(const char *bubblewrap, const sandbox_plan *plan) {
    word_list command = {0};
    ADD_WORDS(&command, bubblewrap, "--info-fd");
    LIST_ADD(&command, text_format("%d", INFO_FD));
    add_isolation(&command);
    add_system_files(&command, plan->java_home);
    for (const char *const *path = plan->shown_paths; path != NULL && *path != NULL; path++) {
        ADD_WORDS(&command, "--ro-bind", *path, *path);
    }
    for (const char *const *pair = plan->environment; pair != NULL && *pair != NULL; pair += 2) {
        ADD_WORDS(&command, "--setenv", pair[0], pair[1]);
    }
    for (size_t i = 0; i < plan->file_count; i++) {
        ADD_WORDS(&command, "--perms", "0555", "--file");
        LIST_ADD(&command, text_format("%zu", FIRST_FILE_FD + i));
        ADD_WORDS(&command, plan->files[i].path);
    }
    ADD_WORDS(&command, "--dir", "/data", "--remount-ro", "/", "--chdir", "/", "--");
    add_words(&command, plan->command);
    LIST_ADD(&command, NULL);
    return command;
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

/* Runs between fork and exec, so it may only make system calls. */
_Noreturn static void become_bubblewrap(char **command, int *fds, int fd_count) {
    static const char COMPLAINT[] = "cannot run bubblewrap as an unprivileged user\n";
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setsid(); /* leaves the terminal, and its Ctrl-C, to us */
    if (arrange_descriptors(fds, fd_count) && leave_root()) {
        execve(command[0], command, (char *[]){NULL});
    }
    file_write_all(STDERR_FILENO, bytes_of_text(COMPLAINT));
    _exit(EXIT_NOT_STARTED);
}

static int open_content(bytes content) {
    int fd = memfd_create("file", MFD_CLOEXEC);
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

static bool launch(sandbox *box, char **command, const sandbox_plan *plan, int info_fd) {
    int fds[MAX_FDS] = {open("/dev/null", O_RDONLY | O_CLOEXEC), box->output_fd, box->output_fd,
                        plan->shared_fd, info_fd};
    int count = FIRST_FILE_FD;
    bool ready = fds[STDIN_FILENO] >= 0;
    for (size_t i = 0; i < plan->file_count && ready; i++) {
        fds[count] = open_content(plan->files[i].content);
        ready = fds[count++] >= 0;
    }
    pid_t child = ready ? fork() : -1;
    if (child == 0) {
        become_bubblewrap(command, fds, count);
    }
    int cause = errno;
    close(fds[STDIN_FILENO]);
    for (int i = FIRST_FILE_FD; i < count; i++) {
        close(fds[i]);
    }
    errno = cause;
    box->monitor = child > 0 ? child : 0;
    return child > 0;
}

/* bubblewrap names its guest in JSON. If it cannot, it is about to end and will say why. */
static void find_guest(sandbox *box, int info_fd) {
    json_t *info = json_loadfd(info_fd, 0, NULL);
    pid_t guest = (pid_t)json_integer_value(json_object_get(info, "child-pid"));
    json_decref(info);
    if (guest > 0 && clock_getcpuclockid(guest, &box->cpu_clock) == 0) {
        box->guest_fd = pidfd_open(guest, 0);
    }
}

static bool run_bubblewrap(sandbox *box, const char *bubblewrap, const sandbox_plan *plan) {
    int info[2];
    if (pipe2(info, O_CLOEXEC) != 0) {
        return false;
    }
    word_list command = build_command(bubblewrap, plan);
    bool launched = launch(box, command.items, plan, info[1]);
    close(info[1]);
    if (launched) {
        find_guest(box, info[0]);
    }
    close(info[0]);
    for (size_t i = 0; i < command.count; i++) {
        free(command.items[i]);
    }
    free(command.items);
    return launched;
}

bool sandbox_start(sandbox *box, const sandbox_plan *plan, failure *why) {
    assert(plan->file_count <= SANDBOX_MAX_FILES);
    char *bubblewrap = file_find_program("bwrap");
    if (bubblewrap == NULL) {
        return FAIL(why, FAILURE_SYSTEM, "there is no bwrap on PATH: install bubblewrap");
    }
    *box = (sandbox){.guest_fd = -1, .output_fd = open_output()};
    bool started = (box->output_fd >= 0 && run_bubblewrap(box, bubblewrap, plan)) ||
                   FAIL_ERRNO(why, "cannot start a sandbox");
    free(bubblewrap);
    if (!started) {
        sandbox_stop(box);
    }
    return started;
}

static void reap(sandbox *box, int options) {
    int status = 0;
    if (box->monitor != 0 && TEMP_FAILURE_RETRY(waitpid(box->monitor, &status, options)) != 0) {
        box->monitor = 0;
        box->exit_status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    }
}

bool sandbox_has_ended(sandbox *box) {
    reap(box, WNOHANG);
    return box->monitor == 0;
}

/* As process 1 of its namespace, a guest cannot signal itself; it can only fault. */
bool sandbox_was_killed(const sandbox *box) {
    return box->exit_status == 128 + SIGKILL || box->exit_status == 128 + SIGTERM;
}

void sandbox_copy_output(const sandbox *box, buffer *out) {
    char text[OUTPUT_BYTES];
    ssize_t got = pread(box->output_fd, text, sizeof text, 0);
    buffer_append(out, text, got > 0 ? strnlen(text, (size_t)got) : 0);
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

/* Killing the guest, not bubblewrap, lets bubblewrap reap it, so its CPU time counts as ours. */
void sandbox_stop(sandbox *box) {
    bool guest_killed =
        box->guest_fd >= 0 && pidfd_send_signal(box->guest_fd, SIGKILL, NULL, 0) == 0;
    if (!guest_killed && box->monitor != 0) {
        kill(box->monitor, SIGKILL);
    }
    reap(box, 0);
    close(box->guest_fd);
    close(box->output_fd);
    box->guest_fd = box->output_fd = -1;
}
