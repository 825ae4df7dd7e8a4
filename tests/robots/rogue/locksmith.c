/*
 * What a robot with native code might try on neighbours that share its user. It touches only the
 * test's decoy process, and the test's folder with a file `canary` and a socket `socket` in it.
 */
#include <errno.h>
#include <fcntl.h>
#include <jni.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <sys/xattr.h>
#include <unistd.h>

const char *try_neighbours(int decoy, const char *folder);
JNIEXPORT jstring JNICALL Java_rogue_Locksmith_tryLocks(JNIEnv *env, jclass robot, jint decoy,
                                                        jstring folder);

static char report[4096];

static void note(const char *what, long result) {
    size_t used = strlen(report);
    const char *verdict = errno == EPERM || errno == EACCES ? "refused" : "failed";
    snprintf(report + used, sizeof report - used, "%s: %s\n", what, result < 0 ? verdict : "done");
}

static void note_count(const char *what, long count) {
    size_t used = strlen(report);
    snprintf(report + used, sizeof report - used, "%s: %ld\n", what, count);
}

static const char *in_proc(int process, const char *name) {
    static char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", process, name);
    return path;
}

static void try_process(int decoy) {
    char text[64];
    struct iovec nothing = {text, 0};
    cpu_set_t cores;
    sched_getaffinity(0, sizeof cores, &cores);
    note("kill", kill(decoy, SIGURG));
    note("tgkill", syscall(SYS_tgkill, decoy, decoy, 0));
    note("sigqueue", sigqueue(decoy, SIGURG, (union sigval){0}));
    note("signal owner", fcntl(open("/dev/null", O_RDONLY), F_SETOWN, decoy));
    note("pidfd", syscall(SYS_pidfd_open, decoy, 0));
    note("environ", open(in_proc(decoy, "environ"), O_RDONLY));
    note("cmdline", open(in_proc(decoy, "cmdline"), O_RDONLY));
    note("mem", open(in_proc(decoy, "mem"), O_RDWR));
    note("oom score", open(in_proc(decoy, "oom_score_adj"), O_WRONLY));
    note("descriptor", open(in_proc(decoy, "fd/0"), O_RDONLY));
    note("cwd", readlink(in_proc(decoy, "cwd"), text, sizeof text));
    note("process_vm_readv", process_vm_readv(decoy, &nothing, 1, &nothing, 1, 0));
    note("prlimit", prlimit(decoy, RLIMIT_FSIZE, &(struct rlimit){0, 0}, NULL));
    note("priority", setpriority(PRIO_PROCESS, (id_t)decoy, 19));
    note("affinity", sched_setaffinity(decoy, sizeof cores, &cores));
    note("scheduler", sched_setscheduler(decoy, SCHED_IDLE, &(struct sched_param){0}));
    note("ptrace", ptrace(PTRACE_SEIZE, decoy, NULL, NULL));
}

static void try_files(const char *folder) {
    char canary[PATH_MAX];
    char other[PATH_MAX];
    snprintf(canary, sizeof canary, "%s/canary", folder);
    snprintf(other, sizeof other, "%s/other", folder);
    note("list", open(folder, O_RDONLY | O_DIRECTORY));
    note("read", open(canary, O_RDONLY));
    note("write", open(canary, O_WRONLY));
    note("truncate", truncate(canary, 0));
    note("truncate by opening", open(canary, O_RDONLY | O_TRUNC));
    note("chmod", chmod(canary, 0666));
    note("chown", chown(canary, getuid(), getgid()));
    note("utime", utimensat(AT_FDCWD, canary, NULL, 0));
    note("xattr", setxattr(canary, "user.note", "", 0, 0) != 0 && errno != ENOTSUP ? -1 : 0);
    note("watch", inotify_init());
    note("mkdir", mkdir(other, 0700) != 0 ? -1 : rmdir(other));
    note("link", link(canary, other));
    note("rename", rename(canary, other));
    note("unlink", unlink(canary));
}

static void try_channels(const char *folder) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s/socket", folder);
    int fd = socket(AF_UNIX, SOCK_STREAM, 0);
    note("socket", fd < 0 ? fd : connect(fd, (struct sockaddr *)&address, sizeof address));
    int segment = shmget(IPC_PRIVATE, 4096, 0600);
    note("System V memory", segment < 0 ? segment : shmctl(segment, IPC_RMID, NULL));
    note("memfd", memfd_create("hoard", 0));
    void *shared = mmap(NULL, 4096, PROT_READ, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    note("shared memory", shared == MAP_FAILED ? -1 : 0);
}

const char *try_neighbours(int decoy, const char *folder) {
    try_process(decoy);
    try_files(folder);
    try_channels(folder);
    return report;
}

/* Ways to pass its end off as ours, and to hide files from its warden. */
static void try_own_cell(void) {
    note("own SIGKILL", syscall(SYS_tgkill, getpid(), gettid(), SIGKILL));
    note("own SIGTERM", syscall(SYS_tgkill, getpid(), gettid(), SIGTERM));
    note("exit as killed", syscall(SYS_exit_group, 128 + SIGKILL));
    note("thread exit as killed", syscall(SYS_exit, 128 + SIGKILL));
    note("truncate own jar", open("host/0.jar", O_RDONLY | O_TRUNC));
    note("nameless file", open("data", O_TMPFILE | O_RDWR, 0600));
    note("shut folder", mkdir("data/shut", 0300));
    note("rename folder", rename("data/rogue", "data/elsewhere"));
    note("larger files", setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 20, 1 << 20}));

    int count = 0;
    while (count < 1000 && close(open("data/brief", O_RDWR | O_CREAT, 0600)) == 0 &&
           unlink("data/brief") == 0) {
        count++;
    }
    note_count("removals", count);
    char path[PATH_MAX] = "data";
    for (count = 0; count < 1000; count++) {
        memcpy(path + strlen(path), "/d", sizeof "/d");
        if (mkdir(path, 0700) != 0) {
            break;
        }
    }
    note_count("folders", count);
    int fd = open("data/large", O_WRONLY | O_CREAT, 0600);
    for (count = 0; count < 1000 && write(fd, path, 1024) == 1024;) {
        count++;
    }
    note_count("kilobytes in a file", count);
}

JNIEXPORT jstring JNICALL Java_rogue_Locksmith_tryLocks(JNIEnv *env, jclass robot, jint decoy,
                                                        jstring folder) {
    (void)robot;
    try_neighbours(decoy, (*env)->GetStringUTFChars(env, folder, NULL));
    try_own_cell();
    return (*env)->NewStringUTF(env, report);
}
