/* Finds PostgreSQL's own programs (postgres_versions.c), and runs them (postgres.c). */
#pragma once

#include <stdio.h>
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
    const char *preferred; /* a folder of programs that the user has named, or NULL */
    char *programs;        /* the folder that has been found; the owner of the setup frees it */
    int version;           /* its major version */
    int folder_fd;         /* or -1 */
    int log_fd;            /* takes their output */
    char **environment;    /* for a client of an outside database; NULL gives none of ours */
} postgres_setup;

/* Our own account; or, since PostgreSQL refuses to run as root, the account `postgres`. */
bool postgres_choose_account(postgres_setup *setup, failure *why);

/* Finds the server of a major version; or, if that is 0, the one for a new cluster. */
bool postgres_find_programs(postgres_setup *setup, int version, failure *why);

/*
 * Finds a server that a cluster of this version should move to, if there is one: the preferred one,
 * or the system's newest release. One that is only on PATH may be gone tomorrow.
 */
bool postgres_find_successor(postgres_setup *setup, int version);

/* The nearest that can dump a server of this major version, since more programs read its files. */
bool postgres_find_pg_dump(postgres_setup *setup, int version, failure *why);

/* The newest, which reads the files of every older pg_dump. */
bool postgres_find_pg_restore(postgres_setup *setup, failure *why);

/*
 * Starts arguments[0], a full path or one of the programs. With -1 for them, it has no input, and
 * its output goes to the log. Returns -1 if it cannot. The process is told to stop when the calling
 * thread ends, even by SIGKILL.
 */
pid_t postgres_spawn(const postgres_setup *setup, const char *const *arguments, int input_fd,
                     int output_fd, failure *why);

/* Waits for it to end, and fails unless it succeeded. */
bool postgres_wait(pid_t child, const char *name, failure *why);

/* Both in one. */
bool postgres_run(const postgres_setup *setup, const char *const *arguments, failure *why);

/* A running program, with a stream from its output or to its input. */
typedef struct {
    const char *name;
    pid_t child;
    FILE *stream;
} postgres_pipe;

bool postgres_read_from(postgres_pipe *self, const postgres_setup *setup,
                        const char *const *arguments, int input_fd, failure *why);
bool postgres_write_to(postgres_pipe *self, const postgres_setup *setup,
                       const char *const *arguments, failure *why);

/* Closes the stream, and fails unless the program then ends well. */
bool postgres_close(postgres_pipe *self, failure *why);

/* Adds the last lines of the log to the failure's message, and returns false. */
bool postgres_quote_log(const postgres_setup *setup, failure *why);
