#include "peerhost/syscall_quota.h"

#include <errno.h>
#include <fcntl.h>
#include <seccomp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "peerhost/scratch.h"
#include "peerhost/setup.h"

/*
 * A file grows only through a descriptor, and only to MAX_FILE_BYTES. So beyond what was measured,
 * a guest can hold that much in each open file, and in each removed one that it keeps mapped.
 */
enum {
    MAX_FILE_BYTES = 256 * 1024, /* above classic's quota for the whole folder */
    MAX_REMOVALS = 256,
    MAX_FOLDERS = 64, /* which also keeps the tree shallow enough to walk */
};

#define NAMELESS_FILE (O_TMPFILE & ~O_DIRECTORY)

static bool is_imposed;

static int add_rules(scmp_filter_ctx filter) {
    static const int CALLS[] = {SCMP_SYS(clone),   SCMP_SYS(mkdir),  SCMP_SYS(mkdirat),
                                SCMP_SYS(unlink),  SCMP_SYS(rename), SCMP_SYS(unlinkat),
                                SCMP_SYS(renameat)};
    static const unsigned WRITING[] = {O_WRONLY, O_RDWR, O_CREAT, O_TRUNC, NAMELESS_FILE};
    int failed = seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0);
    for (size_t i = 0; i < COUNT_OF(CALLS); i++) {
        failed |= seccomp_rule_add(filter, SCMP_ACT_NOTIFY, CALLS[i], 0);
    }
    for (size_t i = 0; i < COUNT_OF(WRITING); i++) {
        failed |= seccomp_rule_add(filter, SCMP_ACT_NOTIFY, SCMP_SYS(openat), 1,
                                   SCMP_A2(SCMP_CMP_MASKED_EQ, WRITING[i], WRITING[i]));
    }
    /* These succeed at once: the files are thrown away, and the disk may be the database's too. */
    failed |= seccomp_rule_add(filter, SCMP_ACT_ERRNO(0), SCMP_SYS(fsync), 0);
    failed |= seccomp_rule_add(filter, SCMP_ACT_ERRNO(0), SCMP_SYS(fdatasync), 0);
    return failed;
}

int syscall_quota_impose(void) {
    is_imposed = true;
    signal(SIGXFSZ, SIG_IGN);
    confine_limit(RLIMIT_FSIZE, MAX_DATA_BYTES);
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    if (filter == NULL || add_rules(filter) != 0 || seccomp_load(filter) != 0) {
        setup_fail("ration threads and files with seccomp");
    }
    int fd = seccomp_notify_fd(filter);
    seccomp_release(filter);
    return fd;
}

void syscall_quota_limit_file_size(void) {
    if (is_imposed) {
        confine_limit(RLIMIT_FSIZE, MAX_FILE_BYTES);
    }
}

/* Each judge returns 0, or the error to refuse with. */

static int judge_thread(const syscall_quota *allowed) {
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/task", (int)allowed->guest);
    struct stat tasks;
    if (stat(path, &tasks) != 0) {
        perror("cannot count a robot's threads in /proc");
        return EAGAIN;
    }
    return tasks.st_nlink - 2 < MAX_THREADS ? 0 : EAGAIN;
}

/* Measuring is slow, so it waits until the files opened since could have filled the folder. */
static int judge_growth(syscall_quota *allowed) {
    scratch_usage used;
    if (allowed->writes_left <= 0 && scratch_measure(&used)) {
        int64_t by_size = (MAX_DATA_BYTES - used.bytes) / MAX_FILE_BYTES;
        int64_t by_count = MAX_DATA_ENTRIES - used.entries;
        allowed->writes_left = (int)(by_size < by_count ? by_size : by_count);
    }
    if (allowed->writes_left <= 0) {
        return ENOSPC;
    }
    allowed->writes_left--;
    return 0;
}

/* Landlock's first version lets O_RDONLY | O_TRUNC empty a file that is only to be read. */
static int judge_opening(syscall_quota *allowed, uint64_t flags) {
    bool writes = (flags & O_ACCMODE) == O_WRONLY || (flags & O_ACCMODE) == O_RDWR;
    return writes && !(flags & NAMELESS_FILE) ? judge_growth(allowed) : EACCES;
}

/* A folder that shuts out its owner could be neither measured nor removed. */
static int judge_folder(syscall_quota *allowed, uint64_t mode) {
    if ((mode & S_IRWXU) != S_IRWXU) {
        return EACCES;
    }
    if (allowed->folders == MAX_FOLDERS) {
        return ENOSPC;
    }
    allowed->folders++;
    return judge_growth(allowed);
}

static int judge_removal(syscall_quota *allowed) {
    if (allowed->removals == MAX_REMOVALS) {
        return EDQUOT;
    }
    allowed->removals++;
    return 0;
}

static int judge(syscall_quota *allowed, const struct seccomp_data *call) {
    switch (call->nr) {
    case SCMP_SYS(clone):
        return judge_thread(allowed);
    case SCMP_SYS(openat):
        return judge_opening(allowed, call->args[2]);
    case SCMP_SYS(mkdir):
        return judge_folder(allowed, call->args[1]);
    case SCMP_SYS(mkdirat):
        return judge_folder(allowed, call->args[2]);
    default:
        return judge_removal(allowed);
    }
}

/* Either step fails if a signal has taken the guest's thread away, which then asks again. */
void syscall_quota_answer(syscall_quota *allowed) {
    struct seccomp_notif request = {0};
    if (ioctl(allowed->requests_fd, SECCOMP_IOCTL_NOTIF_RECV, &request) == 0) {
        int refusal = judge(allowed, &request.data);
        struct seccomp_notif_resp answer = {.id = request.id,
                                            .error = -refusal,
                                            .flags = refusal == 0 ? SECCOMP_USER_NOTIF_FLAG_CONTINUE
                                                                  : 0};
        ioctl(allowed->requests_fd, SECCOMP_IOCTL_NOTIF_SEND, &answer);
    }
}
