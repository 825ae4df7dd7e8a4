#include "store/tournaments.h"

#include <stdio.h>

#include "base/text.h"
#include "store/sql.h"

const char *const SEEDING_NAMES[] = {"entry", "random", "ladder", NULL};
const char *const TOURNAMENT_STATE_NAMES[] = {"entering", "running", "finished", "cancelled", NULL};

/* Begins a statement that changes what belongs to tournament $1, so that the change is announced.
 */
#define TOUCHING "WITH touched AS (UPDATE tournament SET changed_at = now() WHERE id = $1)"

static bool read_tournament(sql_row row, tournament_record *found, failure *why) {
    *found = (tournament_record){
        .id = row_int64(row, "id"),
        .format = (bracket_format)text_index(row_text(row, "format"), BRACKET_FORMAT_NAMES),
        .matches_per_bout = row_int(row, "matches_per_bout"),
        .seeding = (seeding_kind)text_index(row_text(row, "seeding"), SEEDING_NAMES),
        .ladder_id = row_int64(row, "ladder_id"),
        .open = row_bool(row, "open"),
        .state = (tournament_state)text_index(row_text(row, "state"), TOURNAMENT_STATE_NAMES),
        .is_past_deadline = row_bool(row, "is_past_deadline"),
    };
    snprintf(found->slug, sizeof found->slug, "%s", row_text(row, "slug"));
    return competition_rules_restore(row_json(row, "contest"), &found->terms, why);
}

#define BY_SLUG "SELECT *, deadline <= now() AS is_past_deadline FROM tournament WHERE slug = $1"

bool store_get_tournament(store *db, const char *slug, tournament_record *found, failure *why) {
    sql_rows *rows = SQL(db, why, store_is_transaction(db) ? BY_SLUG " FOR NO KEY UPDATE" : BY_SLUG,
                         sql_text(slug));
    bool good = rows != NULL &&
                (sql_count(rows) > 0 ||
                 FAIL(why, FAILURE_NOT_FOUND, "there is no tournament \"%.80s\"", slug)) &&
                read_tournament((sql_row){rows, 0}, found, why);
    sql_free(rows);
    return good;
}

json_t *store_list_tournaments(store *db, const char *slug, store_page page, failure *why) {
    return sql_take_list(
        SQL(db, why,
            "SELECT id AS key, slug, title, description, format, state,"
            "       (SELECT count(*) FROM tournament_entry WHERE tournament_id = tournament.id) AS "
            "bots,"
            "       (SELECT jsonb_build_object('bot_id', id, 'name', name, 'version', version)"
            "          FROM bot WHERE id = winner_id) AS winner,"
            "       contest - 'entrants' AS \"...\", matches_per_bout, seeding,"
            "       (SELECT slug FROM ladder WHERE id = ladder_id) AS ladder, open, deadline,"
            "       created_at, ended_at"
            "  FROM tournament WHERE ($1 IS NULL OR slug = $1) AND ($2 IS NULL OR id < $2)"
            " ORDER BY id DESC LIMIT $3",
            sql_text(slug), sql_id(page.after), sql_int(page.limit)));
}

json_t *store_list_live_tournaments(store *db, failure *why) {
    return sql_take_column(sql_query(db,
                                     "SELECT slug FROM tournament WHERE state = 'running'"
                                     "    OR state = 'entering' AND (deadline <= now() OR EXISTS ("
                                     "       SELECT FROM tournament_entry"
                                     "        WHERE tournament_id = tournament.id AND on_trial))",
                                     NULL, 0, why));
}

bool store_add_tournament(store *db, tournament_record *tournament, failure *why) {
    sql_rows *rows = SQL(
        db, why,
        "INSERT INTO tournament (slug, title, format, contest, matches_per_bout, seeding,"
        "                        ladder_id)"
        "VALUES ($1, $1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING RETURNING id",
        sql_text(tournament->slug), sql_text(BRACKET_FORMAT_NAMES[tournament->format]),
        sql_json(competition_rules_json(&tournament->terms)), sql_int(tournament->matches_per_bout),
        sql_text(SEEDING_NAMES[tournament->seeding]), sql_id(tournament->ladder_id));
    return sql_take_int(rows, "id", &tournament->id) &&
           (tournament->id != 0 ||
            FAIL(why, FAILURE_CONFLICT, "there is a tournament \"%s\" already", tournament->slug));
}

bool store_change_tournament(store *db, int64_t id, json_t *changes, failure *why) {
    return sql_done(SQL(
        db, why,
        "UPDATE tournament SET (title, description, open, state, winner_id) = ("
        "         SELECT title, description, open, state, winner_id"
        "           FROM jsonb_populate_record(tournament, jsonb_strip_nulls($2))),"
        "       deadline = (jsonb_populate_record(tournament, $2)).deadline, changed_at = now(),"
        "       ended_at = CASE WHEN $2 ->> 'state' IN ('finished', 'cancelled') THEN now()"
        "                       ELSE ended_at END"
        " WHERE id = $1",
        sql_int(id), sql_json(changes)));
}

bool store_enter_tournament(store *transaction, const tournament_record *tournament, int64_t bot_id,
                            int seed, bool on_trial, failure *why) {
    int64_t count = 0;
    int limit = bracket_max_entrants(tournament->format);
    return sql_done(SQL(
               transaction, why,
               TOUCHING "INSERT INTO tournament_entry AS earlier (tournament_id, name_key, bot_id,"
                        "                                         seed, on_trial)"
                        "SELECT $1, name_key, id, $3, $4 FROM bot WHERE id = $2"
                        "    ON CONFLICT ON CONSTRAINT tournament_entry_one_version DO UPDATE"
                        "   SET bot_id = $2, seed = coalesce($3, earlier.seed), on_trial = $4,"
                        "       fallback_id = CASE WHEN $4 THEN"
                        "           nullif(coalesce(earlier.fallback_id, earlier.bot_id), $2) END",
               sql_int(tournament->id), sql_int(bot_id), sql_id(seed), sql_bool(on_trial))) &&
           sql_take_int(SQL(transaction, why,
                            "SELECT count(*) FROM tournament_entry WHERE tournament_id = $1",
                            sql_int(tournament->id)),
                        "count", &count) &&
           (count <= limit ||
            FAIL(why, FAILURE_CONFLICT, "%s is full, with %d entries", tournament->slug, limit));
}

bool store_withdraw(store *transaction, const tournament_record *tournament, int64_t bot_id,
                    failure *why) {
    bool found = false;
    return sql_take_any(SQL(transaction, why,
                            TOUCHING "DELETE FROM tournament_entry"
                                     " WHERE tournament_id = $1 AND bot_id = $2 RETURNING id",
                            sql_int(tournament->id), sql_int(bot_id)),
                        &found) &&
           (found || FAIL(why, FAILURE_NOT_FOUND, "bot %lld has not entered %s", (long long)bot_id,
                          tournament->slug));
}

bool store_apply_tournament_trials(store *transaction, const tournament_record *tournament,
                                   failure *why) {
    return sql_done(SQL(
        transaction, why,
        "WITH tried AS MATERIALIZED ("
        "  SELECT id, bot_id, CASE WHEN failed THEN coalesce(fallback_id, bot_id) ELSE bot_id END"
        "         AS next_id, failed AND fallback_id IS NULL AND $2 AS is_withdrawn"
        "    FROM tournament_entry JOIN ended_trial USING (bot_id)"
        "   WHERE tournament_id = $1 AND on_trial"
        "), withdrawn AS ("
        "  DELETE FROM tournament_entry WHERE id IN (SELECT id FROM tried WHERE is_withdrawn)"
        "), kept AS ("
        "  UPDATE tournament_entry SET bot_id = next_id, on_trial = false, fallback_id = NULL"
        "    FROM tried WHERE tournament_entry.id = tried.id AND NOT is_withdrawn"
        "), awarded AS ("
        "  UPDATE walkover SET winner_id = next_id FROM tried"
        "   WHERE tournament_id = $1 AND winner_id = bot_id"
        ") UPDATE tournament SET changed_at = now() WHERE id = $1 AND EXISTS (TABLE tried)",
        sql_int(tournament->id), sql_bool(tournament->state == TOURNAMENT_ENTERING)));
}

bool store_has_fallback(store *db, const tournament_record *tournament, bool *has, failure *why) {
    return sql_take_any(SQL(db, why,
                            "SELECT FROM tournament_entry"
                            " WHERE tournament_id = $1 AND fallback_id IS NOT NULL",
                            sql_int(tournament->id)),
                        has);
}

json_t *store_list_tournament_entries(store *db, const tournament_record *tournament,
                                      failure *why) {
    return sql_take_list(SQL(db, why,
                             "SELECT bot_id, bot.name, version, seed, account.name AS owner,"
                             "       entered_at, on_trial"
                             "  FROM tournament_entry JOIN bot_name USING (name_key)"
                             "  JOIN bot ON bot.id = bot_id JOIN account ON account.id = owner_id"
                             " WHERE tournament_id = $1 ORDER BY seed, tournament_entry.id",
                             sql_int(tournament->id)));
}

bool store_seed_tournament(store *transaction, const tournament_record *tournament, json_t *bot_ids,
                           failure *why) {
    return sql_done(SQL(transaction, why,
                        "UPDATE tournament_entry SET seed = ordinality"
                        "  FROM jsonb_array_elements($2) WITH ORDINALITY"
                        " WHERE tournament_id = $1 AND bot_id = value::bigint",
                        sql_int(tournament->id), sql_json(bot_ids)));
}

json_t *store_list_walkovers(store *db, const tournament_record *tournament, failure *why) {
    return sql_take_list(SQL(db, why,
                             "SELECT bout, winner_id FROM walkover WHERE tournament_id = $1",
                             sql_int(tournament->id)));
}

bool store_add_walkover(store *transaction, const tournament_record *tournament, int bout_number,
                        int64_t winner_id, failure *why) {
    return sql_done(SQL(transaction, why, TOUCHING "INSERT INTO walkover VALUES ($1, $2, $3)",
                        sql_int(tournament->id), sql_int(bout_number), sql_int(winner_id)));
}

bool store_settle_tournament_rules(store *transaction, tournament_record *tournament,
                                   failure *why) {
    bool has_others = false;
    if (!sql_take_any(SQL(transaction, why,
                          "SELECT FROM tournament_entry JOIN bot ON bot.id IN (bot_id, fallback_id)"
                          " WHERE tournament_id = $1 AND kind <> 'classic'",
                          sql_int(tournament->id)),
                      &has_others)) {
        return false;
    }
    match_settle_rules(&tournament->terms.settings, !has_others);
    return sql_done(SQL(transaction, why, "UPDATE tournament SET contest = $2 WHERE id = $1",
                        sql_int(tournament->id),
                        sql_json(competition_rules_json(&tournament->terms))));
}
