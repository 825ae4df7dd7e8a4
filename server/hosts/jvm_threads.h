/* The threads on which a JVM compiles and collects garbage, which robots are not charged for. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

enum { JVM_THREAD_COUNT = 3, JVM_THREADS_UNKNOWN = -1 };

typedef struct {
    pid_t process;
    pid_t ids[JVM_THREAD_COUNT]; /* 0 for one that was not found */
} jvm_threads;

/* Goes by their names, so call it before a robot can give those names to threads of its own. */
jvm_threads jvm_threads_find(pid_t process);

/* Their CPU time by the kernel's count, or JVM_THREADS_UNKNOWN if /proc does not show it. */
int64_t jvm_threads_cpu_ns(const jvm_threads *threads);
