#include "store/ladders.h"

#include <stdio.h>

#include "store/sql.h"

#define WITH_ROOT "ladder JOIN ladder AS root ON root.id = coalesce(ladder.parent_id, ladder.id)"
#define ACTIVE_COUNT                                                                               \
    "(SELECT count(*) FROM ladder_entry WHERE ladder_id = ladder.id AND retired_at IS NULL)"

static bool read_ladder(sql_row row, ladder_record *ladder, failure *why) {
    *ladder = (ladder_record){
        .id = row_int64(row, "id"),
        .root_id = row_int64(row, "root_id"),
        .is_chart_due = row_bool(row, "is_chart_due"),
        .target = {row_int(row, "target_battles"), row_real(row, "target_ci")},
        .paused = row_bool(row, "paused"),
        .open = row_bool(row, "open"),
        .shares_files = row_bool(row, "shares_files"),
        .revision = row_int64(row, "revision"),
        .rebuilt_revision = row_int64(row, "rebuilt_revision"),
    };
    snprintf(ladder->slug, sizeof ladder->slug, "%s", row_text(row, "slug"));
    snprintf(ladder->min_client, sizeof ladder->min_client, "%s", row_text(row, "min_client"));
    return competition_rules_restore(row_json(row, "contest"), &ladder->terms, why);
}

bool store_get_ladder(store *db, const char *slug, int64_t id, ladder_record *found, failure *why) {
    sql_rows *rows = SQL(db, why,
                         "SELECT ladder.id, root.id AS root_id, ladder.slug, ladder.contest,"
                         "       root.target_battles, root.target_ci, root.paused, root.open,"
                         "       root.shares_files, root.min_client, root.revision,"
                         "       root.rebuilt_revision,"
                         "       ladder.charted_revision < root.revision"
                         "       AND ladder.chart_rests_until < now() AS is_chart_due"
                         "  FROM " WITH_ROOT " WHERE ladder.slug = $1 OR ladder.id = $2",
                         sql_text(slug), sql_id(id));
    bool good = rows != NULL &&
                (sql_count(rows) > 0 || FAIL(why, FAILURE_NOT_FOUND, "there is no ladder \"%.80s\"",
                                             slug == NULL ? "" : slug)) &&
                read_ladder((sql_row){rows, 0}, found, why);
    sql_free(rows);
    return good;
}

static bool lock_by(store *transaction, const char *statement, ladder_record *ladder,
                    failure *why) {
    return sql_done(SQL(transaction, why, statement, sql_int(ladder->root_id))) &&
           store_get_ladder(transaction, NULL, ladder->id, ladder, why);
}

bool store_lock_ladder(store *transaction, ladder_record *ladder, failure *why) {
    return lock_by(transaction, "SELECT FROM ladder WHERE id = $1 FOR NO KEY UPDATE", ladder, why);
}

bool store_revise_ladder(store *transaction, ladder_record *ladder, failure *why) {
    return lock_by(transaction, "UPDATE ladder SET revision = revision + 1 WHERE id = $1", ladder,
                   why);
}

json_t *store_list_ladders(store *db, const ladder_filter *filter, store_page page, failure *why) {
    return sql_take_list(SQL(
        db, why,
        "SELECT ladder.id AS key, ladder.slug, ladder.title, ladder.description,"
        "       nullif(root.slug, ladder.slug) AS parent,"
        "       CASE WHEN root.paused THEN 'paused' ELSE root.activity END AS state,"
        "       " ACTIVE_COUNT " AS bots, ladder.contest AS \"...\", root.target_battles,"
        "       root.target_ci, root.paused, root.open, root.shares_files, root.min_client,"
        "       ladder.created_at"
        "  FROM " WITH_ROOT " WHERE ($1 IS NULL OR ladder.slug = $1) AND ladder.id > $3"
        "   AND ($2 IS NULL OR ladder.id IN (SELECT ladder_id FROM ladder_entry WHERE bot_id = $2))"
        " ORDER BY ladder.id LIMIT $4",
        sql_text(filter->slug), sql_id(filter->bot_id), sql_int(page.after), sql_int(page.limit)));
}

json_t *store_list_ladder_slugs(store *db, failure *why) {
    return sql_take_column(sql_query(db, "SELECT slug FROM ladder ORDER BY id", NULL, 0, why));
}

bool store_add_ladder(store *transaction, const char *slug, const competition_rules *terms,
                      int64_t parent_id, int64_t *id, failure *why) {
    /* With no bots to go by, it starts with the rules that seat any bot. */
    competition_rules initial = *terms;
    match_settle_rules(&initial.settings, false);
    sql_rows *rows =
        SQL(transaction, why,
            "WITH added AS ("
            "  INSERT INTO ladder (slug, title, contest, parent_id, rules_follow_entries)"
            "  VALUES ($1, $1, $2, $3, $5) ON CONFLICT DO NOTHING RETURNING id"
            "), entered AS ("
            "  INSERT INTO ladder_entry (ladder_id, bot_id, revision, shares_file, entered_at, "
            "retired_at)"
            "  SELECT added.id, bot_id, revision, shares_file, entered_at, retired_at"
            "    FROM added, ladder_entry JOIN bot ON bot.id = bot_id"
            "   WHERE ladder_id = $3 AND code_size < $4"
            ") SELECT id FROM added",
            sql_text(slug), sql_json(competition_rules_json(&initial)), sql_id(parent_id),
            sql_int(terms->code_size_limit), sql_bool(terms->settings.rules == RULES_UNNAMED));
    return sql_take_int(rows, "id", id) &&
           (*id != 0 || FAIL(why, FAILURE_CONFLICT, "there is a ladder \"%s\" already", slug));
}

bool store_fit_ladder_rules(store *transaction, ladder_record *ladder, int64_t newcomer_id,
                            failure *why) {
    sql_rows *rows = SQL(
        transaction, why,
        "WITH wanted AS ("
        "  SELECT CASE WHEN bool_and(kind IN ('classic', 'named')) THEN $3 ELSE $4 END AS rules"
        "    FROM bot WHERE id IN (SELECT bot_id FROM ladder_entry WHERE ladder_id = $1"
        "                           UNION SELECT $2)"
        "), changed AS ("
        "  UPDATE ladder SET contest = contest || jsonb_build_object('rules', rules) FROM wanted"
        "   WHERE $1 IN (id, parent_id) AND (SELECT rules_follow_entries FROM ladder WHERE id = $1)"
        "     AND NOT EXISTS (SELECT FROM result WHERE ladder_id = $1)"
        "     AND NOT EXISTS (SELECT FROM rumble_key WHERE ladder_id = $1)"
        "     AND contest ->> 'rules' <> rules RETURNING id"
        ") UPDATE match SET state = 'cancelled', lease_expires_at = NULL, ended_at = now()"
        "   WHERE ladder_id IN (TABLE changed) AND state IN ('queued', 'running')",
        sql_int(ladder->root_id), sql_int(newcomer_id), sql_text(rule_set_name(RULES_CLASSIC)),
        sql_text(rule_set_name(RULES_TANK_ROYALE)));
    return sql_done(rows) && store_get_ladder(transaction, NULL, ladder->id, ladder, why);
}

bool store_change_ladder(store *db, int64_t id, json_t *changes, failure *why) {
    return sql_done(
        SQL(db, why,
            "UPDATE ladder SET (title, description, target_battles, paused, open, shares_files,"
            "                   min_client) = ("
            "         SELECT title, description, target_battles, paused, open, shares_files,"
            "                min_client"
            "           FROM jsonb_populate_record(ladder, jsonb_strip_nulls($2))),"
            "       target_ci = (jsonb_populate_record(ladder, $2)).target_ci,"
            "       activity = CASE activity WHEN 'idle' THEN 'playing' ELSE activity END"
            " WHERE id = $1",
            sql_int(id), sql_json(json_incref(changes))));
}

bool store_set_activity(store *transaction, const ladder_record *ladder, const char *activity,
                        failure *why) {
    return sql_done(SQL(transaction, why,
                        "UPDATE ladder SET activity = $2 WHERE id = $1 AND activity <> $2",
                        sql_int(ladder->root_id), sql_text(activity)));
}

bool store_delete_ladder(store *transaction, const ladder_record *ladder, failure *why) {
    bool is_needed = false;
    if (!sql_take_any(SQL(transaction, why,
                          "SELECT WHERE EXISTS (SELECT FROM ladder WHERE parent_id = $1)"
                          "    OR EXISTS (SELECT FROM result WHERE ladder_id = $1 AND voids = 0)",
                          sql_int(ladder->id)),
                      &is_needed)) {
        return false;
    }
    if (is_needed) {
        return FAIL(why, FAILURE_CONFLICT,
                    "%s has results or weight classes; pause it, or else void the one and delete "
                    "the other first",
                    ladder->slug);
    }
    return sql_done(SQL(transaction, why,
                        "UPDATE match SET state = 'cancelled', lease_expires_at = NULL,"
                        "                 ended_at = now()"
                        " WHERE ladder_id = $1 AND state IN ('queued', 'running')",
                        sql_int(ladder->id))) &&
           sql_done(SQL(transaction, why,
                        "WITH sums AS (DELETE FROM pairing WHERE ladder_id = $1)"
                        "DELETE FROM ladder WHERE id = $1",
                        sql_int(ladder->id)));
}
