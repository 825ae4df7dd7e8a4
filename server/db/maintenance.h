/* What a backup and a restore share: one session with the database. */
#pragma once

#include "db/cluster.h"
#include "db/postgres.h"
#include "db/sql.h"

typedef struct {
    cluster *embedded; /* or NULL */
    database db;       /* one connection, whose transaction any db_begin() on it joins */
    char *name;        /* says which database it is, without any password */
    bool has_tankard;  /* whether Tankard's tables are there */
} maintenance;

/* Leaves the schema as it is. Call maintenance_close() afterwards, whether or not it succeeds. */
bool maintenance_open(maintenance *self, const database_place *place, bool may_create,
                      failure *why);
void maintenance_close(maintenance *self);

/* For running pg_dump or pg_restore as ourselves, with a log in memory. */
postgres_setup maintenance_tool_setup(const database_place *place);
void maintenance_tool_free(postgres_setup *setup);
