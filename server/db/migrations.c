#include "db/migrations.h"

#include <stdlib.h>

#include "base/embed.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "db/grants.h"
#include "db/migrations.sql.h"
#include "db/sql.h"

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
EMBED_FILE(migration_014, "schema/migrations/014_match_privacy.sql")
EMBED_FILE(migration_015, "schema/migrations/015_own_names_and_builds.sql")
EMBED_FILE(migration_016, "schema/migrations/016_runtimes.sql")
EMBED_FILE(migration_017, "schema/migrations/017_estimates_imports_and_memory.sql")
EMBED_FILE(migration_018, "schema/migrations/018_statistics_and_reruns.sql")
EMBED_FILE(migration_019, "schema/migrations/019_contests.sql")
EMBED_FILE(migration_020, "schema/migrations/020_news_and_webhooks.sql")

/* The schema's version is the number of these applied. A released one never changes. */
static bytes (*const MIGRATIONS[])(void) = {
    migration_001, migration_002, migration_003, migration_004, migration_005,
    migration_006, migration_007, migration_008, migration_009, migration_010,
    migration_011, migration_012, migration_013, migration_014, migration_015,
    migration_016, migration_017, migration_018, migration_019, migration_020};

enum { KNOWN_VERSION = COUNT_OF(MIGRATIONS) };

enum { NAME_KEYS_MIGRATION = 13 };

static bool check_encoding(database *transaction, failure *why) {
    const char *encoding = PQparameterStatus(transaction->transaction, "server_encoding");
    return encoding == NULL || text_equal(encoding, "UTF8") ||
           FAIL(why, FAILURE_SYSTEM,
                "the database's encoding is %s; create it with ENCODING 'UTF8' instead", encoding);
}

bool migrations_lock(database *transaction, bool *may_change, failure *why) {
    return sql_script(transaction, SQL_LOCK_SCHEMA, why) &&
           sql_take_any(sql_query(transaction, SQL_MAY_CHANGE_SCHEMA, NULL, 0, why), may_change);
}

static bool read_version(database *db, int64_t *version, failure *why) {
    return sql_take_int(sql_query(db, SQL_READ_VERSION, NULL, 0, why), "latest", version);
}

static bool refuse_newer(int64_t found, failure *why) {
    return found <= KNOWN_VERSION ||
           FAIL(why, FAILURE_SYSTEM,
                "the database has schema version %lld, but this Tankard knows only up to %d; "
                "run the newer Tankard that last used it",
                (long long)found, KNOWN_VERSION);
}

bool migrations_check_schema(database *db, failure *why) {
    int64_t found = 0;
    return !read_version(db, &found, why) || refuse_newer(found, why);
}

/* For a role that does not own the tables, such as a worker's. */
static bool check_without_ownership(database *transaction, failure *why) {
    bool may_read = false;
    int64_t found = 0;
    return sql_take_any(sql_query(transaction, SQL_MAY_READ_SCHEMA, NULL, 0, why), &may_read) &&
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

/* Makes the setting that migration 13 reads, since SQL cannot fold case alike in every locale. */
static bool name_keys_prepare_migration(database *transaction, failure *why) {
    sql_rows *rows = sql_query(transaction, SQL_LIST_NAMES, NULL, 0, why);
    if (rows == NULL) {
        return false;
    }
    json_t *folded_names = json_object();
    for (sql_row row = {rows, 0}; row.index < sql_count(rows); row.index++) {
        char *folded = text_fold(row_text(row, "name"));
        json_object_set_new(folded_names, row_text(row, "name"), json_string(folded));
        free(folded);
    }
    sql_free(rows);
    return sql_done(SQL(transaction, why, SQL_SET_FOLDED_NAMES, sql_json(folded_names)));
}

static bool apply_missing(database *transaction, int64_t found, failure *why) {
    const int64_t known = KNOWN_VERSION;
    if (found > 0 && found < known) {
        log_info("upgrading the database's schema from version %lld to %lld", (long long)found,
                 (long long)known);
    }
    for (int64_t version = found + 1; version <= known; version++) {
        if ((version == NAME_KEYS_MIGRATION && !name_keys_prepare_migration(transaction, why)) ||
            !sql_script(transaction, (const char *)MIGRATIONS[version - 1]().data, why) ||
            !sql_done(SQL(transaction, why, SQL_NOTE_MIGRATION, sql_int(version)))) {
            failure_prefix(why, "cannot apply migration %lld", (long long)version);
            return false;
        }
    }
    return true;
}

static bool upgrade(database *transaction, failure *why) {
    int64_t found = 0;
    return sql_script(transaction, SQL_CREATE_MIGRATION_TABLE, why) &&
           read_version(transaction, &found, why) && refuse_newer(found, why) &&
           apply_missing(transaction, found, why) && grants_refresh(transaction, why);
}

bool migrations_apply(database *db, failure *why) {
    database *transaction = db_begin(db, why);
    bool may_change = false;
    return db_end(transaction,
                  transaction != NULL && check_encoding(transaction, why) &&
                      migrations_lock(transaction, &may_change, why) &&
                      (may_change ? upgrade : check_without_ownership)(transaction, why),
                  why);
}
