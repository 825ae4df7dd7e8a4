/* Tells a process that sleeps from one that a busy machine keeps waiting. */
#pragma once

#include <sys/types.h>

typedef enum {
    ACTIVITY_HIDDEN, /* /proc does not show it */
    ACTIVITY_AWAKE,  /* a thread is running, or waits only for a processor or a disk */
    ACTIVITY_ASLEEP,
} activity;

activity activity_of(pid_t process);
