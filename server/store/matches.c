#include "store/matches.h"

#include <stdlib.h>

#include "base/text.h"
#include "play/settings_json.h"
#include "store/fixtures.h"
#include "store/results.h"

bool store_add_matches(store *db, const match_order *order, const fixture *matches, size_t count,
                       int64_t *last_id, failure *why) {
    sql_rows *rows = SQL(
        db, why,
        "WITH wanted AS MATERIALIZED ("
        "  SELECT nextval('match_id_seq') AS id, * FROM jsonb_to_recordset($1) AS fixture (bot_ids"
        "         bigint[], seed bigint, focus_ids bigint[], is_debut boolean, step int, delay_s "
        "int)"
        "), added AS ("
        "  INSERT INTO match (id, settings, rules_version, arena_id, owner_id, ladder_id,"
        "                     tournament_id, batch_id, purpose, share_id, focus_ids, step,"
        "                     queue_time, not_before) OVERRIDING SYSTEM VALUE"
        "  SELECT id, $2 || jsonb_build_object('seed', seed), $3, $4, $5, $6, $7, $8,"
        "         CASE WHEN $6 > 0 THEN 'ladder' WHEN $7 > 0 THEN 'tournament'"
        "              WHEN $8 > 0 THEN 'batch' ELSE 'requested' END,"
        "         coalesce((SELECT share_id FROM account WHERE id = $5),"
        "                  (SELECT share_id FROM ladder WHERE id = $6),"
        "                  (SELECT share_id FROM tournament WHERE id = $7)),"
        "         nullif(focus_ids, '{}'), step, CASE WHEN is_debut THEN '-infinity' ELSE now() "
        "END,"
        "         now() + make_interval(secs => delay_s) FROM wanted"
        "), entered AS ("
        "  INSERT INTO entrant (match_id, ordinal, bot_id)"
        "  SELECT id, ordinality - 1, bot_id FROM wanted, unnest(bot_ids) WITH ORDINALITY AS bot_id"
        ") SELECT max(id) AS id FROM wanted",
        fixtures_encode(matches, count), sql_json(match_settings_json(&order->settings)),
        sql_text(rule_set_version(order->settings.rules)), sql_id(order->arena_id),
        sql_id(order->owner_id), sql_id(order->ladder_id), sql_id(order->tournament_id),
        sql_id(order->batch_id));
    int64_t unwanted = 0;
    return sql_take_int(rows, "id", last_id == NULL ? &unwanted : last_id);
}

/* One row for each entrant of the matches that the subquery selects. */
#define WITH_ENTRANTS(subquery)                                                                    \
    "SELECT chosen.*, entrant.*, bot.name, bot.version, kind, public_logs,"                        \
    "       bot_name.owner_id AS bot_owner_id, jsonb_array_length(bot.members) AS seat_count,"     \
    "       (SELECT name FROM arena WHERE id = arena_id) AS arena,"                                \
    "       (SELECT name FROM account WHERE id = chosen.owner_id) AS owner,"                       \
    "       (SELECT slug FROM ladder WHERE id = ladder_id) AS ladder,"                             \
    "       (SELECT slug FROM tournament WHERE id = tournament_id) AS tournament,"                 \
    "       (SELECT bool_or(voids > 0) FROM result WHERE match_id = chosen.id) AS is_void"         \
    "  FROM (" subquery ") AS chosen"                                                              \
    "  JOIN entrant ON entrant.match_id = chosen.id JOIN bot ON bot.id = entrant.bot_id"           \
    "  JOIN bot_name USING (name_key)"                                                             \
    " ORDER BY chosen.id DESC, entrant.ordinal"

/* A match is hidden by any private bot that is not the reader's. $1 is sql_stranger_to() them. */
#define IS_SHOWN                                                                                   \
    "NOT EXISTS (SELECT FROM entrant JOIN bot ON bot.id = bot_id JOIN bot_name USING (name_key)"   \
    "             WHERE match_id = match.id AND private AND bot_name.owner_id <> $1 OFFSET 0)"

static bool read_match(sql_row row, match_summary *match, failure *why) {
    match->id = row_int64(row, "id");
    match->attempt = row_int(row, "attempt");
    match->rules_version = row_text(row, "rules_version");
    match->arena = row_text(row, "arena");
    match->source.purpose = row_text(row, "purpose");
    match->source.owner_id = row_int64(row, "owner_id");
    match->source.batch_id = row_int64(row, "batch_id");
    match->source.owner = row_text(row, "owner");
    match->source.ladder = row_text(row, "ladder");
    match->source.tournament = row_text(row, "tournament");
    match->is_pruned = row_time_ms(row, "pruned_at") != 0;
    match->is_pinned = row_bool(row, "pinned");
    match->is_void = row_bool(row, "is_void");
    match->rounds_played = row_int(row, "rounds_played");
    match->result.turns = row_int64(row, "turns");
    match->result.turn_budget_ms = row_real(row, "turn_budget_ms");
    match->error = row_text(row, "error");
    match->created_at_ms = row_time_ms(row, "created_at");
    match->started_at_ms = row_time_ms(row, "started_at");
    match->ended_at_ms = row_time_ms(row, "ended_at");
    match->settings = match_default_settings();

    json_t *settings = row_json(row, "settings");
    bool good = match_settings_read(settings, &match->settings, why) &&
                match_state_parse(row_text(row, "state"), &match->state, why);
    json_decref(settings);
    return good || FAIL(why, FAILURE_SYSTEM, "match %lld is damaged: %s", (long long)match->id,
                        why->message);
}

static void read_entrant(sql_row row, match_summary *match) {
    match->entrants[match->entrant_count] = (match_entrant){
        .bot_id = row_int64(row, "bot_id"),
        .name = row_text(row, "name"),
        .version = row_text(row, "version"),
        .is_remote = text_equal(row_text(row, "kind"), "remote"),
        .owner_id = row_int64(row, "bot_owner_id"),
        .has_public_logs = row_bool(row, "public_logs"),
        .seat_count = row_int(row, "seat_count"),
    };
    match->result.entrants[match->entrant_count] = results_read(row);
    match->result.entrant_count = ++match->entrant_count;
}

static bool read_matches(sql_rows *rows, int limit, match_list *matches, failure *why) {
    *matches = (match_list){.rows = rows};
    if (rows == NULL) {
        return false;
    }
    matches->items = memory_new((size_t)limit, sizeof *matches->items);
    for (sql_row row = {rows, 0}; row.index < sql_count(rows); row.index++) {
        if (row_int(row, "ordinal") == 0 &&
            !read_match(row, &matches->items[matches->count++], why)) {
            match_list_free(matches);
            return false;
        }
        read_entrant(row, &matches->items[matches->count - 1]);
    }
    return true;
}

#define FITS_FILTER                                                                                \
    "purpose <> 'trial' AND " IS_SHOWN " AND ($2 IS NULL OR id < $2)"                              \
    " AND ($4 IS NULL OR state = $4) AND ($5 IS NULL OR settings ->> 'rules' = $5)"                \
    " AND ($6 IS NULL OR ladder_id = $6) AND ($7 IS NULL OR tournament_id = $7)"                   \
    " AND ($8 IS NULL OR batch_id = $8)"                                                           \
    " AND ($9 IS NULL OR owner_id = (SELECT id FROM account WHERE name = $9))"

#define LIST_WHERE(condition)                                                                      \
    WITH_ENTRANTS("SELECT * FROM match WHERE " condition " ORDER BY id DESC LIMIT $3")

bool store_list_matches(store *db, const match_filter *filter, store_page page, match_list *matches,
                        failure *why) {
    static const char OF_ALL[] = LIST_WHERE(FITS_FILTER);
    /* A page for each version, straight from its index, however many matches it has had. */
    static const char OF_BOT[] = LIST_WHERE(
        "id = ANY (ARRAY("
        "  SELECT match_id FROM bot AS wanted, LATERAL ("
        "         SELECT DISTINCT match_id FROM entrant AS own"
        "          WHERE bot_id = wanted.id AND ($2 IS NULL OR match_id < $2) AND EXISTS ("
        "                SELECT FROM match WHERE id = own.match_id AND " FITS_FILTER " OFFSET 0)"
        "          ORDER BY match_id DESC LIMIT $3) AS latest"
        "   WHERE wanted.id = $10 OR name = $11 OR name || ' ' || version = $11))");
    bool by_bot = filter->bot.id != 0 || filter->bot.label != NULL;
    sql_rows *rows =
        SQL(db, why, by_bot ? OF_BOT : OF_ALL, sql_stranger_to(&filter->reader), sql_id(page.after),
            sql_int(page.limit), sql_text(filter->state), sql_text(filter->rules),
            sql_id(filter->ladder_id), sql_id(filter->tournament_id), sql_id(filter->batch_id),
            sql_text(filter->owner), sql_id(filter->bot.id), sql_text(filter->bot.label));
    return read_matches(rows, page.limit, matches, why);
}

void match_list_free(match_list *matches) {
    free(matches->items);
    sql_free(matches->rows);
    *matches = (match_list){0};
}

static bool no_such_match(int64_t id, failure *why) {
    return FAIL(why, FAILURE_NOT_FOUND, "there is no match %lld", (long long)id);
}

bool store_check_match_shown(store *db, const caller *reader, int64_t id, failure *why) {
    bool shown = false;
    return sql_take_any(SQL(db, why, "SELECT FROM match WHERE id = $2 AND " IS_SHOWN,
                            sql_stranger_to(reader), sql_int(id)),
                        &shown) &&
           (shown || no_such_match(id, why));
}

bool store_get_match(store *db, int64_t id, match_list *match, failure *why) {
    sql_rows *rows = SQL(db, why, WITH_ENTRANTS("SELECT * FROM match WHERE id = $1"), sql_int(id));
    if (!read_matches(rows, 1, match, why)) {
        return false;
    }
    if (match->count == 0) {
        match_list_free(match);
        return no_such_match(id, why);
    }
    return true;
}

bool store_cancel_matches(store *db, const match_selection *which, failure *why) {
    return sql_done(SQL(db, why,
                        "UPDATE match SET state = 'cancelled', lease_expires_at = NULL,"
                        "                 ended_at = now()"
                        " WHERE state IN ('queued', 'running') AND ($4 IS NULL OR step = $4)"
                        "   AND (id = $1 OR batch_id = $2 OR tournament_id = $3)",
                        sql_id(which->id), sql_id(which->batch_id), sql_id(which->tournament_id),
                        sql_id(which->step)));
}
