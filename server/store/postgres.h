/* Runs PostgreSQL's own programs for the embedded cluster. */
#pragma once

#include <sys/types.h>

#include "base/failure.h"

/*
 * How the programs reach the cluster's folder: through an inherited descriptor. That needs no right
 * to cross the folders above it, and is short enough for a socket's address however deep it lies.
 */
#define POSTGRES_FOLDER "/proc/self/fd/3"

typedef struct {
    uid_t uid;
    gid_t gid;
    char *programs; /* the folder that holds initdb and postgres */
    int folder_fd;
    int log_fd; /* takes their output */
} postgres_setup;

/* Our own account; or, since PostgreSQL refuses to run as root, the account `postgres`. */
bool postgres_choose_account(postgres_setup *setup, failure *why);

/* Finds the programs of a major version, or of the newest one installed if that is 0. */
bool postgres_find_programs(postgres_setup *setup, int version, failure *why);

/*
 * Starts arguments[0], a full path or one of the programs, with a short `input`. Returns -1 if it
 * cannot. The process is told to stop when the calling thread ends, even by SIGKILL.
 */
pid_t postgres_spawn(const postgres_setup *setup, const char *const *arguments, const char *input,
                     failure *why);

/* The same, but waits for it to succeed. */
bool postgres_run(const postgres_setup *setup, const char *const *arguments, const char *input,
                  failure *why);
