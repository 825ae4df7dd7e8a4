/*
 * The outer wall where there are no user namespaces. It uses only the rights of Landlock's first
 * version, so it is the same on every kernel; seccomp closes what later versions added.
 */
#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "peerhost/descriptor.h"
#include "peerhost/scratch.h"
#include "peerhost/setup.h"
#include "peerhost/warden.h"

#define EVERY_RIGHT ((LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1)
#define FILE_RIGHTS (LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE)
#define READING (LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR)

/* No right to remove folders, and so none to rename one out of sight while it is being measured. */
#define KEEPING_DATA                                                                               \
    (READING | LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_MAKE_REG |                       \
     LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE)

static int create_ruleset(void) {
    struct landlock_ruleset_attr handled = {.handled_access_fs = EVERY_RIGHT};
    int fd = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (fd < 0) {
        setup_fail("use Landlock");
    }
    return fd;
}

/* A path that this machine lacks is passed over. */
static void allow(int ruleset_fd, const char *path, uint64_t rights) {
    int fd = open(path, O_PATH);
    if (fd < 0 && errno == ENOENT) {
        return;
    }
    struct stat file;
    if (fd < 0 || fstat(fd, &file) != 0) {
        setup_fail("reach a path that robots need");
    }
    struct landlock_path_beneath_attr rule = {
        .allowed_access = S_ISDIR(file.st_mode) ? rights : rights & FILE_RIGHTS, .parent_fd = fd};
    if (syscall(SYS_landlock_add_rule, ruleset_fd, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) != 0) {
        setup_fail("add a Landlock rule");
    }
    close(fd);
}

static void copy_file(int source_fd, const char *path) {
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL, 0400);
    ssize_t sent = fd < 0 ? -1 : 1;
    while (sent > 0) {
        sent = sendfile(fd, source_fd, NULL, 1 << 30);
    }
    if (sent < 0 || close(fd) != 0) {
        setup_fail("copy a host's files");
    }
    close(source_fd);
}

/* Returns where the options end. */
static char **furnish(int ruleset_fd, char **options) {
    allow(ruleset_fd, "host", READING);
    allow(ruleset_fd, "data", KEEPING_DATA);
    allow(ruleset_fd, "/dev/null", FILE_RIGHTS);
    for (int file_fd = WARDEN_FIRST_FILE_FD; strcmp(options[0], "--") != 0; options += 2) {
        if (strcmp(options[0], "--file") == 0) {
            copy_file(file_fd++, options[1]);
        } else {
            allow(ruleset_fd, options[1], READING);
        }
    }
    return options;
}

static void become_guest(int ruleset_fd, int channel_fd) {
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
        syscall(SYS_landlock_restrict_self, ruleset_fd, 0) != 0) {
        setup_fail("enter the Landlock rules");
    }
    if (!descriptor_send(channel_fd, syscall_quota_impose())) {
        setup_fail("reach the warden");
    }
    closefrom(WARDEN_GUEST_FD + 1);
}

_Noreturn static void become_warden(pid_t guest, int channel_fd) {
    close(WARDEN_GUEST_FD);
    dprintf(WARDEN_INFO_FD, "{\"child-pid\": %d}", (int)guest);
    close(WARDEN_INFO_FD);
    syscall_quota allowed = {.guest = guest, .requests_fd = descriptor_receive(channel_fd)};
    int status = warden_guard(guest, &allowed);
    scratch_remove();
    _exit(status);
}

char **landlock_enter(char **arguments) {
    signal(SIGPIPE, SIG_IGN); /* a server that has died must not take its warden along */
    int ruleset_fd = create_ruleset();
    scratch_enter(arguments[0]);
    char **rest = furnish(ruleset_fd, arguments + 1);
    int channel[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, channel) != 0) {
        setup_fail("make a socket pair");
    }
    pid_t guest = warden_fork();
    if (guest != 0) {
        close(channel[1]);
        become_warden(guest, channel[0]);
    }
    become_guest(ruleset_fd, channel[1]);
    return rest + 1;
}
