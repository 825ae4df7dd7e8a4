/*
 * The embedded PostgreSQL's files, and the servers that run on them.
 *
 *   lock                locked by the Tankard that uses the folder
 *   postgres.log
 *   postgres/           the socket; locked as long as any process of PostgreSQL lives
 *   postgres/data/      the cluster
 *   postgres/draft/     a cluster that is being made or deleted, and is of no value
 *   postgres/previous/  the cluster as it was before a move, until the new one has started
 *
 * The socket asks for no password: only the owner of postgres/ and root can reach it.
 */
#pragma once

#include <stdint.h>

#include "db/postgres.h"

typedef struct {
    char *path;
    int data_fd, lock_fd;
    postgres_setup setup; /* its folder_fd is postgres/ */
} data_folder;

/* Makes the folder if need be. Call data_folder_close() afterwards, whether or not it succeeds. */
bool data_folder_open(data_folder *self, const char *path, failure *why);
void data_folder_close(data_folder *self);

/* For root: runs PostgreSQL as whoever owns the folder, and leaves every new file theirs. */
bool data_folder_adopt_owner(data_folder *self, failure *why);

/* Fails with FAILURE_CONFLICT if another Tankard is using the folder. */
bool data_folder_lock(data_folder *self, failure *why);

/* Opens postgres/ anew, only to reach the socket. It keeps its descriptor's number. */
bool data_folder_open_socket_folder(data_folder *self, failure *why);

/* Makes postgres/ and the log ours to use, and waits for any earlier PostgreSQL to end. */
bool data_folder_take_over(data_folder *self, failure *why);

/* `name` is a cluster's folder in postgres/. Its major version is 0 if it is not there. */
int data_folder_version(const data_folder *self, const char *name);
bool data_folder_rename(const data_folder *self, const char *name, const char *new_name,
                        failure *why);

/* Makes an empty cluster as the draft, in place of any that is there. */
bool data_folder_make_draft(const data_folder *self, failure *why);
bool data_folder_delete_draft(const data_folder *self, failure *why);

/*
 * Returns once it accepts connections, or -1. The port only names the socket; clients know of
 * DATA_FOLDER_PORT alone.
 */
enum { DATA_FOLDER_PORT = 5432 };
pid_t data_folder_start_server(const data_folder *self, const char *name, int port, failure *why);

/* Fails unless it has shut down cleanly, with everything on disk. */
bool data_folder_stop_server(pid_t server, failure *why);

/* A connection string for this process, which the caller frees. */
char *data_folder_url(const data_folder *self, int port, const char *database);

uint64_t data_folder_free_bytes(const data_folder *self);
bool data_folder_is_full(const data_folder *self);

/* Adds why one of PostgreSQL's programs may have failed, and returns false. */
bool data_folder_explain(const data_folder *self, failure *why);
