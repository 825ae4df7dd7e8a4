#include "hosts/jvm_threads.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/text.h"

/* As the kernel cuts them short. The host's options ask for one compiler of each kind. */
static const char *const NAMES[JVM_THREAD_COUNT] = {"C1 CompilerThre\n", "C2 CompilerThre\n",
                                                    "VM Thread\n"};

typedef struct {
    char text[64]; /* empty if the file cannot be read */
} first_line;

static first_line read_thread_file(pid_t process, pid_t thread, const char *name) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task/%d/%s", (int)process, (int)thread, name);
    first_line line = {0};
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd >= 0) {
        line = read(fd, line.text, sizeof line.text - 1) > 0 ? line : (first_line){0};
        close(fd);
    }
    return line;
}

jvm_threads jvm_threads_find(pid_t process) {
    jvm_threads found = {.process = process};
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/task", (int)process);
    DIR *tasks = opendir(path);
    if (tasks == NULL) {
        return found;
    }
    for (struct dirent *entry = NULL; (entry = readdir(tasks)) != NULL;) {
        pid_t thread = (pid_t)strtol(entry->d_name, NULL, 10);
        first_line name = read_thread_file(process, thread, "comm");
        for (int i = 0; i < JVM_THREAD_COUNT; i++) {
            found.ids[i] = text_equal(name.text, NAMES[i]) ? thread : found.ids[i];
        }
    }
    closedir(tasks);
    return found;
}

/* The first number in `schedstat` is the time that the thread has run, in nanoseconds. */
int64_t jvm_threads_cpu_ns(const jvm_threads *threads) {
    int64_t sum_ns = 0;
    for (int i = 0; i < JVM_THREAD_COUNT; i++) {
        first_line line = read_thread_file(threads->process, threads->ids[i], "schedstat");
        int64_t cpu_ns = strtoll(line.text, NULL, 10);
        if (cpu_ns <= 0) {
            return JVM_THREADS_UNKNOWN;
        }
        sum_ns += cpu_ns;
    }
    return sum_ns;
}
