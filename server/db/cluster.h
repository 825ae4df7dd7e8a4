/*
 * The embedded PostgreSQL: a private cluster in a data folder, reached by a Unix socket only.
 * Call these from the main thread, since PostgreSQL stops when the thread that started it ends.
 */
#pragma once

#include "base/failure.h"

typedef struct cluster cluster;

/* Where Tankard's database is. */
typedef struct {
    const char *url;      /* NULL for an embedded cluster */
    const char *folder;   /* its data folder; NULL for the default */
    const char *programs; /* a folder of PostgreSQL's programs; NULL for the system's */
} database_place;

/*
 * For a server. Creates what is missing, moves the cluster to a newer PostgreSQL if there is one,
 * and returns once it accepts connections. Refuses a folder in use.
 */
cluster *cluster_start(const database_place *place, failure *why);

/*
 * For a short job. Joins the PostgreSQL of a Tankard that is using the folder, or else starts it as
 * it is. Root may visit another's folder.
 */
cluster *cluster_visit(const database_place *place, bool may_create, failure *why);

void cluster_stop(cluster *self);

const char *cluster_path(const cluster *self);

/* For db_open(), in this process only. */
const char *cluster_url(const cluster *self);

/* The folder of the socket, to be a postgres_setup's folder_fd. */
int cluster_socket_folder_fd(const cluster *self);

/* Starts PostgreSQL again if it has died. On a full disk that is left to a later call. */
bool cluster_revive(cluster *self, failure *why);
