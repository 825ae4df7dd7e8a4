#include "store/migrations.h"

#include "base/embed.h"
#include "base/log.h"
#include "base/text.h"
#include "store/sql.h"

EMBED_FILE(migration_001, "schema/migrations/001_bots_and_matches.sql")
EMBED_FILE(migration_002, "schema/migrations/002_trials.sql")
EMBED_FILE(migration_003, "schema/migrations/003_native_bots_and_arenas.sql")
EMBED_FILE(migration_004, "schema/migrations/004_accounts.sql")
EMBED_FILE(migration_005, "schema/migrations/005_ladders.sql")
EMBED_FILE(migration_006, "schema/migrations/006_tournaments_and_batches.sql")
EMBED_FILE(migration_007, "schema/migrations/007_replays.sql")
EMBED_FILE(migration_008, "schema/migrations/008_attempts_and_worker_roles.sql")

/* The schema's version is the number of these applied. A released one never changes. */
static bytes (*const MIGRATIONS[])(void) = {migration_001, migration_002, migration_003,
                                            migration_004, migration_005, migration_006,
                                            migration_007, migration_008};

static bool check_encoding(store *transaction, failure *why) {
    const char *encoding = PQparameterStatus(transaction->transaction, "server_encoding");
    return encoding == NULL || text_equal(encoding, "UTF8") ||
           FAIL(why, FAILURE_SYSTEM,
                "the database's encoding is %s; create it with ENCODING 'UTF8' instead", encoding);
}

/* The lock's number spells "tankard". */
static bool lock_and_read_version(store *transaction, int64_t *version, failure *why) {
    return sql_script(transaction,
                      "SELECT pg_advisory_xact_lock(x'74616e6b617264'::bigint);"
                      "CREATE TABLE IF NOT EXISTS migration ("
                      "  version integer CONSTRAINT migration_key PRIMARY KEY,"
                      "  applied_at timestamptz NOT NULL DEFAULT now())",
                      why) &&
           sql_take_int(
               sql_query(transaction, "SELECT max(version) AS latest FROM migration", NULL, 0, why),
               "latest", version);
}

static bool apply_missing(store *transaction, int64_t found, failure *why) {
    const int64_t known = COUNT_OF(MIGRATIONS);
    if (found > known) {
        return FAIL(why, FAILURE_SYSTEM,
                    "the database has schema version %lld, but this Tankard knows only up to %lld; "
                    "run the newer Tankard that last used it",
                    (long long)found, (long long)known);
    }
    if (found > 0 && found < known) {
        log_info("upgrading the database's schema from version %lld to %lld", (long long)found,
                 (long long)known);
    }
    for (int64_t version = found + 1; version <= known; version++) {
        if (!sql_script(transaction, (const char *)MIGRATIONS[version - 1]().data, why) ||
            !sql_done(SQL(transaction, why, "INSERT INTO migration (version) VALUES ($1)",
                          sql_int(version)))) {
            failure_prefix(why, "cannot apply migration %lld", (long long)version);
            return false;
        }
    }
    return true;
}

bool migrations_apply(store *db, failure *why) {
    store *transaction = store_begin(db, why);
    int64_t version = 0;
    return store_end(transaction,
                     transaction != NULL && check_encoding(transaction, why) &&
                         lock_and_read_version(transaction, &version, why) &&
                         apply_missing(transaction, version, why),
                     why);
}
