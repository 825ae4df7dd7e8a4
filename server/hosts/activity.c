#include "hosts/activity.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* The file begins "ID (NAME) STATE", and a thread chooses its own name of up to 15 bytes. */
static activity thread_activity(int tasks_fd, const char *id) {
    char path[NAME_MAX + sizeof "/stat"];
    snprintf(path, sizeof path, "%s/stat", id);
    char line[64];
    int fd = openat(tasks_fd, path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        return ACTIVITY_HIDDEN;
    }
    ssize_t got = read(fd, line, sizeof line);
    close(fd);
    const char *name_end = got > 2 ? memrchr(line, ')', (size_t)got - 2) : NULL;
    if (name_end == NULL) {
        return ACTIVITY_HIDDEN;
    }
    return name_end[2] == 'R' || name_end[2] == 'D' ? ACTIVITY_AWAKE : ACTIVITY_ASLEEP;
}

activity activity_of(pid_t process) {
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/task", (int)process);
    DIR *tasks = opendir(path);
    if (tasks == NULL) {
        return ACTIVITY_HIDDEN;
    }
    activity seen = ACTIVITY_HIDDEN;
    for (struct dirent *entry = NULL; seen != ACTIVITY_AWAKE && (entry = readdir(tasks)) != NULL;) {
        activity thread = entry->d_name[0] == '.' ? ACTIVITY_HIDDEN
                                                  : thread_activity(dirfd(tasks), entry->d_name);
        seen = thread == ACTIVITY_HIDDEN ? seen : thread;
    }
    closedir(tasks);
    return seen;
}
