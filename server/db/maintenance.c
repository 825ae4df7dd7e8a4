#include "db/maintenance.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/text.h"

bool maintenance_open(maintenance *self, const database_place *place, bool may_create,
                      failure *why) {
    *self = (maintenance){.db.is_shared_transaction = true};
    const char *url = place->url;
    if (url == NULL) {
        self->embedded = cluster_visit(place, may_create, why);
        if (self->embedded == NULL) {
            return false;
        }
        url = cluster_url(self->embedded);
    }
    PGconn *connection = connection_check_url(url, why) ? connection_open(url, why) : NULL;
    if (connection == NULL) {
        return false;
    }
    self->db.transaction = connection;
    self->name = self->embedded != NULL
                     ? text_format("the database in %s", cluster_path(self->embedded))
                     : text_format("the database %s at %s", PQdb(connection), PQhost(connection));
    /* Other programs have a table named migration too. */
    return sql_take_any(sql_query(&self->db,
                                  "SELECT WHERE to_regclass('migration') IS NOT NULL"
                                  "         AND to_regclass('entrant') IS NOT NULL",
                                  NULL, 0, why),
                        &self->has_tankard);
}

void maintenance_close(maintenance *self) {
    PQfinish(self->db.transaction);
    cluster_stop(self->embedded);
    free(self->name);
}

postgres_setup maintenance_tool_setup(const database_place *place) {
    return (postgres_setup){.uid = geteuid(),
                            .preferred = place->programs,
                            .folder_fd = -1,
                            .log_fd = memfd_create("log", MFD_CLOEXEC)};
}

void maintenance_tool_free(postgres_setup *setup) {
    close(setup->log_fd);
    free(setup->programs);
}
