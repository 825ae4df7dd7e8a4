/*
 * Moves the embedded cluster to a newer major version of PostgreSQL.
 *
 * The new cluster is built as the draft, from a dump of every role and database, and is compared
 * with the old one. Then two renames put it in place. The old one is deleted only once the new one
 * has started there, so at every moment the folder holds a whole cluster.
 */
#pragma once

#include "db/data_folder.h"

/* Clears up after a move that was cut short. Call it before looking at the cluster. */
bool cluster_move_recover(const data_folder *folder, failure *why);

/*
 * If there is a newer PostgreSQL, moves the stopped cluster, and gives the folder the new programs.
 * A copy that fails is logged, and is no failure, since the old version can serve on.
 */
bool cluster_move_if_due(data_folder *folder, failure *why);

/* Deletes the old cluster, if there is one. Call it once the new one has started. */
void cluster_move_conclude(const data_folder *folder);
