#include "db/cluster_move.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/log.h"
#include "base/text.h"
#include "db/progress.h"
#include "db/sql.h"

/* Not the usual socket, so that no worker can write to a cluster that is being copied. */
enum { OLD_PORT = DATA_FOLDER_PORT + 1, NEW_PORT };

static bool open_session(database *session, const data_folder *folder, int port, failure *why) {
    char *url = data_folder_url(folder, port, "tankard");
    *session = (database){.transaction = connection_open(url, why)};
    free(url);
    return session->transaction != NULL &&
           sql_script(session,
                      "RESET ALL; SET statement_timeout = 0; SET TimeZone = UTC;"
                      "SET default_transaction_read_only = off;"
                      "SET DateStyle = ISO; SET IntervalStyle = postgres; SET bytea_output = hex;"
                      "SET extra_float_digits = 1; SET search_path = pg_catalog",
                      why);
}

/* The copy needs as much again, and a journal, which grows to 1 GiB if that much is written. */
static bool check_room(const data_folder *folder, database *old, failure *why) {
    int64_t needed = 0;
    uint64_t free_bytes = data_folder_free_bytes(folder);
    return sql_take_int(sql_query(old,
                                  "SELECT (size + least(size, 2 ^ 30) + 2 ^ 25)::bigint AS needed"
                                  "  FROM (SELECT sum(pg_database_size(oid)) AS size"
                                  "          FROM pg_database) AS everything",
                                  NULL, 0, why),
                        "needed", &needed) &&
           (free_bytes >= (uint64_t)needed ||
            FAIL(why, FAILURE_SYSTEM, "it needs %lld MB of room, and the disk has %lld MB",
                 (long long)needed / 1000000, (long long)(free_bytes / 1000000)));
}

/* The new cluster was made with the role tankard, so the line that creates it is left out. */
static void pass_script(FILE *from, FILE *to) {
    progress shown = progress_start();
    int64_t copied = 0;
    bool has_left_out = false;
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t size = 0; ferror(to) == 0 && (size = getline(&line, &capacity, from)) > 0;) {
        if (!has_left_out && text_equal(line, "CREATE ROLE tankard;\n")) {
            has_left_out = true;
        } else {
            copied += (int64_t)fwrite(line, 1, (size_t)size, to);
        }
        if (progress_is_due(&shown)) {
            log_info("copied %lld MB of SQL", (long long)copied / 1000000);
        }
    }
    free(line);
}

/* Both are the newer version's programs, since only those know both versions. */
static bool copy_everything(const data_folder *newer, failure *why) {
    static const char HOST[] = "--host=" POSTGRES_FOLDER;
    char old_port[16];
    char new_port[16];
    snprintf(old_port, sizeof old_port, "--port=%d", OLD_PORT);
    snprintf(new_port, sizeof new_port, "--port=%d", NEW_PORT);
    const char *const dump[] = {"pg_dumpall", HOST, old_port, "--username=tankard", NULL};
    const char *const load[] = {"psql",
                                HOST,
                                new_port,
                                "--username=tankard",
                                "--dbname=postgres",
                                "--no-psqlrc",
                                "--set=ON_ERROR_STOP=1",
                                "--output=/dev/null",
                                "--quiet",
                                NULL};
    postgres_pipe from;
    postgres_pipe to;
    if (!postgres_read_from(&from, &newer->setup, dump, -1, why)) {
        return false;
    }
    bool loaded = postgres_write_to(&to, &newer->setup, load, why);
    if (loaded) {
        pass_script(from.stream, to.stream);
        loaded = postgres_close(&to, why);
    }
    failure consequence;
    bool dumped = postgres_close(&from, loaded ? why : &consequence);
    return (loaded && dumped) || data_folder_explain(newer, why);
}

static bool compare_answers(database *old, database *new, const char *subject, const char *query,
                            failure *why) {
    json_t *before = sql_take_list(sql_query(old, query, NULL, 0, why));
    json_t *after = before == NULL ? NULL : sql_take_list(sql_query(new, query, NULL, 0, why));
    bool same = after != NULL && (json_equal(before, after) ||
                                  FAIL(why, FAILURE_SYSTEM, "the copy differs in %s", subject));
    json_decref(after);
    json_decref(before);
    return same;
}

static bool compare_tables(database *old, database *new, failure *why) {
    json_t *tables = sql_take_column(sql_query(
        old, "SELECT relid::regclass::text FROM pg_stat_user_tables ORDER BY 1", NULL, 0, why));
    bool same = tables != NULL;
    for (size_t i = 0; same && i < json_array_size(tables); i++) {
        const char *table = json_string_value(json_array_get(tables, i));
        char *query = text_format("SELECT count(*), sum(hashtextextended(ROW(t.*)::text, 0))::text"
                                  "  FROM %s AS t",
                                  table);
        same = compare_answers(old, new, table, query, why);
        free(query);
    }
    json_decref(tables);
    return same;
}

static bool check_copy(database *old, const data_folder *newer, failure *why) {
    database new;
    log_info("comparing the copy with the original");
    bool same = open_session(&new, newer, NEW_PORT, why) &&
                compare_answers(old, &new, "its roles",
                                "SELECT rolname::text, rolpassword FROM pg_authid"
                                " WHERE rolname !~ '^pg_' ORDER BY 1",
                                why) &&
                compare_answers(old, &new, "its databases",
                                "SELECT datname::text FROM pg_database ORDER BY 1", why) &&
                compare_answers(
                    old, &new, "its sequences",
                    "SELECT sequencename::text, last_value FROM pg_sequences ORDER BY 1, 2", why) &&
                compare_tables(old, &new, why) && sql_script(&new, "ANALYZE", why);
    PQfinish(new.transaction);
    return same;
}

/* Settings differ between versions, so they are not applied, but lie beside the new files. */
static bool keep_settings(const data_folder *folder, failure *why) {
    static const char *const FILES[] = {"postgresql.conf", "postgresql.auto.conf", "pg_hba.conf"};
    bool kept = true;
    for (size_t i = 0; kept && i < COUNT_OF(FILES); i++) {
        char *from = text_format(POSTGRES_FOLDER "/data/%s", FILES[i]);
        char *to = text_format(POSTGRES_FOLDER "/draft/%s.%d", FILES[i], folder->setup.version);
        kept = postgres_run(&folder->setup, (const char *[]){"/bin/cp", from, to, NULL}, why);
        free(to);
        free(from);
    }
    return kept || data_folder_explain(folder, why);
}

/* Keeps an earlier failure's message. */
static bool stop_server(pid_t server, bool went_well, failure *why) {
    failure consequence;
    return server >= 0 && data_folder_stop_server(server, went_well ? why : &consequence) &&
           went_well;
}

static bool fill_draft(const data_folder *folder, const data_folder *newer, database *old,
                       failure *why) {
    /* pg_dumpall silently leaves out a database that takes no connections. */
    static const char OPEN_ALL[] = "UPDATE pg_database SET datallowconn = true"
                                   " WHERE NOT datallowconn AND datname <> 'template0'";
    if (!check_room(folder, old, why) || !sql_script(old, OPEN_ALL, why) ||
        !data_folder_make_draft(newer, why) || !keep_settings(folder, why)) {
        return false;
    }
    pid_t server = data_folder_start_server(newer, "draft", NEW_PORT, why);
    return stop_server(
        server, server >= 0 && copy_everything(newer, why) && check_copy(old, newer, why), why);
}

static bool make_copy(const data_folder *folder, const data_folder *newer, failure *why) {
    pid_t server = data_folder_start_server(folder, "data", OLD_PORT, why);
    database old = {0};
    bool copied = server >= 0 && open_session(&old, folder, OLD_PORT, why) &&
                  fill_draft(folder, newer, &old, why);
    PQfinish(old.transaction);
    return stop_server(server, copied, why);
}

static bool exists(const data_folder *folder, const char *name) {
    return faccessat(folder->setup.folder_fd, name, F_OK, 0) == 0;
}

bool cluster_move_recover(const data_folder *folder, failure *why) {
    return (exists(folder, "data") || !exists(folder, "previous") ||
            data_folder_rename(folder, "previous", "data", why)) &&
           (!exists(folder, "draft") || data_folder_delete_draft(folder, why));
}

bool cluster_move_if_due(data_folder *folder, failure *why) {
    int version = folder->setup.version;
    data_folder newer = *folder; /* the same descriptors, with other programs */
    if (exists(folder, "previous") || !postgres_find_successor(&newer.setup, version)) {
        return true;
    }
    log_info("moving %s from PostgreSQL %d to %d", folder->path, version, newer.setup.version);
    if (!make_copy(folder, &newer, why)) {
        log_error("staying with PostgreSQL %d, since the move to %d failed: %s", version,
                  newer.setup.version, why->message);
        free(newer.setup.programs);
        return data_folder_delete_draft(folder, why);
    }
    free(folder->setup.programs);
    folder->setup = newer.setup;
    return data_folder_rename(folder, "data", "previous", why) &&
           data_folder_rename(folder, "draft", "data", why);
}

/* By way of the draft, so that a half-deleted cluster is never taken for a whole one. */
void cluster_move_conclude(const data_folder *folder) {
    int version = data_folder_version(folder, "previous");
    failure why;
    if (version == 0) {
        return;
    }
    if (data_folder_rename(folder, "previous", "draft", &why) &&
        data_folder_delete_draft(folder, &why)) {
        log_info("%s has moved to PostgreSQL %d, and no longer needs %d", folder->path,
                 folder->setup.version, version);
    } else {
        log_warning("cannot delete the files of PostgreSQL %d: %s", version, why.message);
    }
}
