/*
 * The embedded PostgreSQL: a private cluster in a data folder, reached by a Unix socket only.
 * Call these from the main thread, since PostgreSQL stops when the thread that started it ends.
 */
#pragma once

#include "base/failure.h"

typedef struct cluster cluster;

/* /var/lib/tankard for root, else under the user's XDG data folder. The caller frees it. */
char *cluster_default_folder(failure *why);

/* Creates what is missing, and returns once it accepts connections. Refuses a folder in use. */
cluster *cluster_start(const char *data_folder, failure *why);
void cluster_stop(cluster *self);

/* For store_open(), in this process only. */
const char *cluster_url(const cluster *self);

/* Starts PostgreSQL again if it has died. On a full disk that is left to a later call. */
bool cluster_revive(cluster *self, failure *why);
