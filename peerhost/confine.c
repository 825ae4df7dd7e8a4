/* The part of the sandbox that is put up from inside. bubblewrap or landlock.c has the rest. */
#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <sched.h>
#include <seccomp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include "base/memory.h"
#include "peerhost/handoff.h"
#include "peerhost/setup.h"

enum {
    MAX_OPEN_FILES = 128,
    MAX_PENDING_SIGNALS = 256,          /* the queue is shared by all of a user's processes */
    ADDRESS_SPACE_BESIDE_HEAP_MB = 768, /* the JVM's reservations, thread stacks, the hand-off */
};

/* bubblewrap can limit a tmpfs's size but not its number of files, so we mount this one. */
static void mount_data_folder(void) {
    char options[64];
    snprintf(options, sizeof options, "size=%d,nr_inodes=%d,mode=0700", MAX_DATA_BYTES,
             MAX_DATA_ENTRIES);
    if (unshare(CLONE_NEWNS) != 0 ||
        mount("tmpfs", "/data", "tmpfs", MS_NOSUID | MS_NODEV | MS_NOEXEC, options) != 0) {
        setup_fail("mount the data folder");
    }
}

static void drop_capabilities(void) {
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {0};
    if (syscall(SYS_capset, &header, none) != 0) {
        setup_fail("drop capabilities");
    }
}

void confine_limit(int resource, rlim_t limit) {
    if (setrlimit(resource, &(struct rlimit){limit, limit}) != 0) {
        setup_fail("set a resource limit");
    }
}

void confine_in_namespaces(void) {
    mount_data_folder();
    confine_limit(RLIMIT_NPROC, MAX_THREADS); /* counted per user namespace since Linux 5.14 */
}

void confine_resources(long heap_mb) {
    drop_capabilities();
    confine_limit(RLIMIT_AS, (rlim_t)(heap_mb + ADDRESS_SPACE_BESIDE_HEAP_MB) << 20);
    confine_limit(RLIMIT_NOFILE, MAX_OPEN_FILES);
    confine_limit(RLIMIT_SIGPENDING, MAX_PENDING_SIGNALS);
    confine_limit(RLIMIT_CORE, 0);
}

/*
 * What a running JVM needs. Names that this architecture lacks are passed over. Under Landlock a
 * guest shares its user and its view of processes, so nothing here may act on another process, or
 * change a file by its path in a way that Landlock does not see.
 */
static const char *const ALLOWED_CALLS[] = {
    /* Memory */
    "brk", "madvise", "mprotect", "mremap", "munmap", "membarrier",
    /* Threads and signals */
    "futex", "getpid", "gettid", "restart_syscall", "rseq", "rt_sigaction", "rt_sigprocmask",
    "rt_sigreturn", "rt_sigsuspend", "sched_getaffinity", "sched_yield", "set_robust_list",
    /* Time and facts */
    "clock_getres", "clock_gettime", "clock_nanosleep", "getcpu", "getegid", "geteuid", "getgid",
    "getrandom", "getrusage", "gettimeofday", "getuid", "nanosleep", "sysinfo", "times", "uname",
    /* Files, of which only the data folder is writable */
    "access", "close", "dup", "faccessat", "faccessat2", "fdatasync", "fstat", "fsync", "ftruncate",
    "getcwd", "getdents64", "lseek", "lstat", "mkdir", "mkdirat", "newfstatat", "openat", "pread64",
    "pwrite64", "read", "readlink", "readlinkat", "readv", "rename", "renameat", "rmdir", "stat",
    "statx", "unlink", "unlinkat", "write", "writev"};

/* What a whole program needs besides: to start, and to talk inside its own network namespace. */
static const char *const NATIVE_CALLS[] = {
    /* Starting */
    "arch_prctl", "chdir", "dup2", "dup3", "execve", "fchdir", "getppid", "set_tid_address",
    "sigaltstack",
    /* Waiting */
    "epoll_create1", "epoll_ctl", "epoll_pwait", "epoll_wait", "eventfd2", "pipe", "pipe2", "poll",
    "ppoll", "pselect6", "select",
    /* Sockets, but no listening */
    "connect", "getpeername", "getsockname", "getsockopt", "recvfrom", "recvmsg", "sendmsg",
    "sendto", "setsockopt", "shutdown"};

static int allow_each(scmp_filter_ctx filter, const char *const *names, size_t count) {
    int failed = 0;
    for (size_t i = 0; i < count; i++) {
        failed |=
            seccomp_rule_add(filter, SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(names[i]), 0);
    }
    return failed;
}

static int allow_if(scmp_filter_ctx filter, int call, struct scmp_arg_cmp condition) {
    return seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, call, 1, &condition);
}

/* SIGKILL and SIGTERM mean that a host was killed from outside, so neither may be faked. */
static int add_ending_rules(scmp_filter_ctx filter) {
    /* Death by a signal reaches the server as a status above 128. */
    int failed = allow_if(filter, SCMP_SYS(exit_group), SCMP_A0(SCMP_CMP_LT, 128)) |
                 allow_if(filter, SCMP_SYS(exit), SCMP_A0(SCMP_CMP_LT, 128));
    /* What Java and the C library send to their own threads. */
    const int signals[] = {0, SIGABRT, SIGUSR2, SIGRTMAX - 2};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        failed |= seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(tgkill), 2,
                                   SCMP_A0(SCMP_CMP_EQ, (scmp_datum_t)getpid()),
                                   SCMP_A2(SCMP_CMP_EQ, (scmp_datum_t)signals[i]));
    }
    return failed;
}

/* A guest may read its own limits, and lower the one that syscall_quota.c lowers late. */
static int add_limit_rules(scmp_filter_ctx filter) {
    struct scmp_arg_cmp its_own = SCMP_A0(SCMP_CMP_EQ, 0);
    return seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(prlimit64), 2, its_own,
                            SCMP_A2(SCMP_CMP_EQ, 0)) |
           seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(prlimit64), 2, its_own,
                            SCMP_A1(SCMP_CMP_EQ, RLIMIT_FSIZE));
}

/* What placement.h does, and to the calling thread alone. */
static int add_placement_rules(scmp_filter_ctx filter) {
    struct scmp_arg_cmp its_own = SCMP_A0(SCMP_CMP_EQ, 0);
    return allow_if(filter, SCMP_SYS(sched_setaffinity), its_own) |
           allow_if(filter, SCMP_SYS(sched_getscheduler), its_own) |
           seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(sched_setscheduler), 2, its_own,
                            SCMP_A1(SCMP_CMP_EQ, SCHED_OTHER)) |
           seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(sched_setscheduler), 2, its_own,
                            SCMP_A1(SCMP_CMP_EQ, SCHED_BATCH));
}

static int add_rules(scmp_filter_ctx filter) {
    int failed = allow_each(filter, ALLOWED_CALLS, COUNT_OF(ALLOWED_CALLS));
    /* Threads but no processes. clone3's flags cannot be seen; ENOSYS sends glibc to clone. */
    failed |=
        allow_if(filter, SCMP_SYS(clone), SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_THREAD, CLONE_THREAD));
    failed |= seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0);
    failed |= allow_if(filter, SCMP_SYS(prctl), SCMP_A0(SCMP_CMP_EQ, PR_SET_NAME));
    /* Not both: such memory stays while one page of it is mapped, and so escapes RLIMIT_AS. */
    failed |= allow_if(filter, SCMP_SYS(mmap), SCMP_A3(SCMP_CMP_MASKED_EQ, MAP_SHARED, 0));
    failed |= allow_if(filter, SCMP_SYS(mmap), SCMP_A3(SCMP_CMP_MASKED_EQ, MAP_ANONYMOUS, 0));
    /* Descriptor flags; the later commands take locks and leases, and aim signals. */
    failed |= allow_if(filter, SCMP_SYS(fcntl), SCMP_A1(SCMP_CMP_LE, F_SETFL));
    return failed | add_ending_rules(filter) | add_limit_rules(filter);
}

static int add_robot_rules(scmp_filter_ctx filter) {
    return add_rules(filter) | add_placement_rules(filter);
}

static int add_native_rules(scmp_filter_ctx filter) {
    static const unsigned long CONTROLS[] = {FIOCLEX, FIONBIO, FIONCLEX, FIONREAD};
    int failed = add_rules(filter) | allow_each(filter, NATIVE_CALLS, COUNT_OF(NATIVE_CALLS));
    for (size_t i = 0; i < COUNT_OF(CONTROLS); i++) {
        failed |= allow_if(filter, SCMP_SYS(ioctl), SCMP_A1(SCMP_CMP_EQ, CONTROLS[i]));
    }
    failed |= allow_if(filter, SCMP_SYS(socket), SCMP_A0(SCMP_CMP_EQ, AF_INET));
    failed |= allow_if(filter, SCMP_SYS(socketpair), SCMP_A0(SCMP_CMP_EQ, AF_UNIX));
    failed |= allow_if(filter, SCMP_SYS(fcntl), SCMP_A1(SCMP_CMP_EQ, F_DUPFD_CLOEXEC));
    return failed;
}

static void install_filter(int (*add)(scmp_filter_ctx filter)) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(EPERM));
    if (filter == NULL || seccomp_attr_set(filter, SCMP_FLTATR_CTL_TSYNC, 1) != 0 ||
        add(filter) != 0 || seccomp_load(filter) != 0) {
        setup_fail("install the seccomp filter");
    }
    seccomp_release(filter);
}

void confine_system_calls(void) {
    install_filter(add_robot_rules);
}

void confine_native_system_calls(void) {
    install_filter(add_native_rules);
}
