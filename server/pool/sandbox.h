/*
 * The outer part of the sandbox; peerhost/confine.c has the inner part.
 *
 * We start bubblewrap, never as root, and it starts one guest as process 1 of new user, process,
 * mount, network, IPC and host-name namespaces. The guest sees the system's libraries, Java and the
 * files that it is handed, all read-only. It dies with the thread that started it.
 */
#pragma once

#include <sys/types.h>

#include "base/buffer.h"
#include "base/failure.h"

/* Handed over by content, so the guest's user needs no access to where it came from. */
typedef struct {
    const char *path; /* inside the sandbox */
    bytes content;
} sandbox_file;

enum { SANDBOX_MAX_FILES = 40 };

typedef struct {
    const char *java_home;
    const char *const *shown_paths; /* more of the machine, read-only; NULL ends it, or is it */
    const char *const *environment; /* likewise: a name, its value, a name... */
    size_t file_count;
    const sandbox_file *files;
    const char *const *command; /* NULL ends it */
    int shared_fd;              /* becomes the guest's descriptor 3 */
} sandbox_plan;

typedef struct {
    pid_t monitor; /* bubblewrap, our child; 0 once it has been reaped */
    int guest_fd;  /* a pidfd, or -1 */
    clockid_t cpu_clock;
    int output_fd;   /* the first few kilobytes of standard output and error */
    int exit_status; /* once it has ended; 128 + N if signal N ended it */
} sandbox;

bool sandbox_start(sandbox *box, const sandbox_plan *plan, failure *why);

/* Does not block. */
bool sandbox_has_ended(sandbox *box);

/* Once it has ended: whether that came from outside, and so was not the guest's doing. */
bool sandbox_was_killed(const sandbox *box);

/* Appends what the guest or bubblewrap has printed, unchecked. */
void sandbox_copy_output(const sandbox *box, buffer *out);

/* The same, as one line. */
void sandbox_read_output(const sandbox *box, char *text, size_t size);

/* Kills the guest if it still runs, waits until it is gone, and releases everything. */
void sandbox_stop(sandbox *box);
