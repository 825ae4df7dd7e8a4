/*
 * The server's side of the sandbox; peerhost/ has the rest.
 *
 * We start a warden, never as root, and it starts one guest, which can read the system's libraries,
 * Java and the files that it is handed. The warden kills it when we ask, or when we die.
 */
#pragma once

#include <sys/types.h>

#include "base/buffer.h"
#include "base/failure.h"

typedef enum {
    SANDBOX_AUTO,       /* only as a wish: the first of the others that works */
    SANDBOX_NAMESPACES, /* bubblewrap makes the guest process 1 of a world of its own */
    SANDBOX_LANDLOCK,   /* the guest shares our world, and is barred from nearly all of it */
} sandbox_level;

const char *sandbox_level_name(sandbox_level level);

/* Reads a name into a sandbox_level, as a command's table of options wants. */
bool sandbox_parse_level(const char *name, void *level, failure *why);

/* Handed over by content, so the guest's user needs no access to where it came from. */
typedef struct {
    const char *path; /* in host/, from the guest's working directory */
    bytes content;
} sandbox_file;

enum { SANDBOX_MAX_FILES = 40 };

typedef struct {
    sandbox_level level;
    bytes program; /* peerhost */
    const char *java_home;
    const char *const *shown_paths; /* more of the machine, read-only; NULL ends it, or is it */
    const char *const *environment; /* likewise: a name, its value... Needs namespaces */
    size_t file_count;
    const sandbox_file *files;
    const char *const *arguments; /* the guest's; NULL ends it */
    int shared_fd;                /* becomes the guest's descriptor 3 */
} sandbox_plan;

typedef struct {
    pid_t warden; /* our child; 0 once it has been reaped */
    int lifeline_fd;
    pid_t guest;  /* or 0 */
    int guest_fd; /* a pidfd, or -1 */
    clockid_t guest_clock, warden_clock;
    int output_fd;   /* the first few kilobytes of standard output and error */
    int exit_status; /* once it has ended; 128 + N if signal N ended it */
} sandbox;

bool sandbox_start(sandbox *box, const sandbox_plan *plan, failure *why);

/* Runs a guest that does nothing but set itself up. `plan` needs no arguments or shared_fd. */
bool sandbox_probe(const sandbox_plan *plan, failure *why);

/* All the CPU time of the guest, and of its warden, by the kernel's count. It may lag by a tick. */
int64_t sandbox_cpu_ns(const sandbox *box);

/* Does not block. */
bool sandbox_has_ended(sandbox *box);

/* Once it has ended: whether that came from outside, and so was not the guest's doing. */
bool sandbox_was_killed(const sandbox *box);

/* What the guest or its keepers have printed, as one line. */
void sandbox_read_output(const sandbox *box, char *text, size_t size);

/* Kills the guest if it still runs, waits until it is gone, and releases everything. */
void sandbox_stop(sandbox *box);
