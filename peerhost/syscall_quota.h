/*
 * Without namespaces the kernel has no cap on one guest's threads or files. So seccomp holds up
 * each call that could add to them, and the warden lets it through or refuses it. It judges by
 * registers and by its own counts, never by the guest's memory, which another thread could change.
 */
#pragma once

#include <sys/types.h>

typedef struct {
    pid_t guest;
    int requests_fd;
    int folders, removals; /* so far */
    int writes_left;       /* before the data folder must be measured again */
} syscall_quota;

/* In the guest, before it has threads. Returns the descriptor that the warden needs. */
int syscall_quota_impose(void);

/* In the guest, once its own files are unpacked. Does nothing unless the quota is imposed. */
void syscall_quota_limit_file_size(void);

/* In the warden, when the descriptor is readable. */
void syscall_quota_answer(syscall_quota *allowed);
