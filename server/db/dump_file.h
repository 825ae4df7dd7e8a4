/*
 * Reads a backup. pg_restore only turns it into SQL, which we run ourselves: so it can share a
 * transaction with our own statements, and any pg_restore suits any server.
 */
#pragma once

#include "db/maintenance.h"

typedef struct {
    int fd;
    postgres_setup tool;
    char *schema; /* the one that holds Tankard's tables */
} dump_file;

/* Refuses a file that is not a backup of Tankard's. Call dump_file_close() in either case. */
bool dump_file_open(dump_file *self, int fd, const database_place *place, failure *why);
void dump_file_close(dump_file *self);

/* In this order: the tables, their rows, and then indexes, constraints and triggers. */
typedef enum { DUMP_TABLES, DUMP_ROWS, DUMP_CONSTRAINTS } dump_section;

/* Leaves the session with an empty search_path. */
bool dump_file_load(const dump_file *self, dump_section section, database *transaction,
                    failure *why);
