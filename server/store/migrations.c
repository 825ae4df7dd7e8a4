#include "store/migrations.h"

#include "base/embed.h"
#include "base/log.h"
#include "base/text.h"
#include "store/grants.h"
#include "store/name_keys.h"
#include "store/sql.h"

EMBED_FILE(migration_001, "schema/migrations/001_bots_and_matches.sql")
EMBED_FILE(migration_002, "schema/migrations/002_trials.sql")
EMBED_FILE(migration_003, "schema/migrations/003_native_bots_and_arenas.sql")
EMBED_FILE(migration_004, "schema/migrations/004_accounts.sql")
EMBED_FILE(migration_005, "schema/migrations/005_ladders.sql")
EMBED_FILE(migration_006, "schema/migrations/006_tournaments_and_batches.sql")
EMBED_FILE(migration_007, "schema/migrations/007_replays.sql")
EMBED_FILE(migration_008, "schema/migrations/008_attempts_and_worker_roles.sql")
EMBED_FILE(migration_009, "schema/migrations/009_trial_outcomes.sql")
EMBED_FILE(migration_010, "schema/migrations/010_ladder_rules_from_entries.sql")
EMBED_FILE(migration_011, "schema/migrations/011_volunteer_clients.sql")
EMBED_FILE(migration_012, "schema/migrations/012_entries_on_trial.sql")
EMBED_FILE(migration_013, "schema/migrations/013_name_keys.sql")

/* The schema's version is the number of these applied. A released one never changes. */
static bytes (*const MIGRATIONS[])(void) = {
    migration_001, migration_002, migration_003, migration_004, migration_005,
    migration_006, migration_007, migration_008, migration_009, migration_010,
    migration_011, migration_012, migration_013};

enum { KNOWN_VERSION = COUNT_OF(MIGRATIONS) };

static bool check_encoding(store *transaction, failure *why) {
    const char *encoding = PQparameterStatus(transaction->transaction, "server_encoding");
    return encoding == NULL || text_equal(encoding, "UTF8") ||
           FAIL(why, FAILURE_SYSTEM,
                "the database's encoding is %s; create it with ENCODING 'UTF8' instead", encoding);
}

/* The lock's number spells "tankard". */
bool migrations_lock(store *transaction, bool *may_change, failure *why) {
    return sql_script(transaction, "SELECT pg_advisory_xact_lock(x'74616e6b617264'::bigint)",
                      why) &&
           sql_take_any(
               sql_query(
                   transaction,
                   "SELECT WHERE coalesce((SELECT pg_has_role(relowner, 'USAGE') FROM pg_class"
                   "                        WHERE oid = to_regclass('migration')),"
                   "                      has_schema_privilege(current_schema(), 'CREATE'))",
                   NULL, 0, why),
               may_change);
}

static bool read_version(store *db, int64_t *version, failure *why) {
    return sql_take_int(sql_query(db, "SELECT max(version) AS latest FROM migration", NULL, 0, why),
                        "latest", version);
}

static bool refuse_newer(int64_t found, failure *why) {
    return found <= KNOWN_VERSION ||
           FAIL(why, FAILURE_SYSTEM,
                "the database has schema version %lld, but this Tankard knows only up to %d; "
                "run the newer Tankard that last used it",
                (long long)found, KNOWN_VERSION);
}

bool store_check_schema(store *db, failure *why) {
    int64_t found = 0;
    return !read_version(db, &found, why) || refuse_newer(found, why);
}

/* For a role that does not own the tables, such as a worker's. */
static bool check_as_guest(store *transaction, failure *why) {
    bool may_read = false;
    int64_t found = 0;
    return sql_take_any(
               sql_query(transaction,
                         "SELECT WHERE has_table_privilege(to_regclass('migration'), 'SELECT')",
                         NULL, 0, why),
               &may_read) &&
           (may_read ||
            FAIL(why, FAILURE_SYSTEM,
                 "the role \"%s\" can neither read nor create Tankard's tables; a server's "
                 "role should own the database, and a worker's needs \"tankard grant\"",
                 PQuser(transaction->transaction))) &&
           read_version(transaction, &found, why) && refuse_newer(found, why) &&
           (found == KNOWN_VERSION ||
            FAIL(
                why, FAILURE_SYSTEM,
                "the database has schema version %lld, but this Tankard needs %d, and its role may "
                "not upgrade it; upgrade the server first",
                (long long)found, KNOWN_VERSION));
}

static bool apply_missing(store *transaction, int64_t found, failure *why) {
    const int64_t known = KNOWN_VERSION;
    if (found > 0 && found < known) {
        log_info("upgrading the database's schema from version %lld to %lld", (long long)found,
                 (long long)known);
    }
    for (int64_t version = found + 1; version <= known; version++) {
        if ((version == NAME_KEYS_MIGRATION && !name_keys_prepare_migration(transaction, why)) ||
            !sql_script(transaction, (const char *)MIGRATIONS[version - 1]().data, why) ||
            !sql_done(SQL(transaction, why, "INSERT INTO migration (version) VALUES ($1)",
                          sql_int(version)))) {
            failure_prefix(why, "cannot apply migration %lld", (long long)version);
            return false;
        }
    }
    return true;
}

static bool upgrade(store *transaction, failure *why) {
    int64_t found = 0;
    return sql_script(transaction,
                      "CREATE TABLE IF NOT EXISTS migration ("
                      "  version integer CONSTRAINT migration_key PRIMARY KEY,"
                      "  applied_at timestamptz NOT NULL DEFAULT now())",
                      why) &&
           read_version(transaction, &found, why) && refuse_newer(found, why) &&
           apply_missing(transaction, found, why) && grants_refresh(transaction, why);
}

bool migrations_apply(store *db, failure *why) {
    store *transaction = store_begin(db, why);
    bool may_change = false;
    return store_end(transaction,
                     transaction != NULL && check_encoding(transaction, why) &&
                         migrations_lock(transaction, &may_change, why) &&
                         (may_change ? upgrade : check_as_guest)(transaction, why),
                     why);
}
