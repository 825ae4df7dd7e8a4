#include "store/matches.h"

#include <stdlib.h>

#include "base/text.h"
#include "match/settings_json.h"
#include "store/results.h"

bool store_add_match(store *db, const match_order *order, int64_t *id, failure *why) {
    json_t *bot_ids = json_array();
    for (int i = 0; i < order->entrant_count; i++) {
        json_array_append_new(bot_ids, json_integer(order->bot_ids[i]));
    }
    char *entrants = sql_json_text(bot_ids);
    char *settings = sql_json_text(match_settings_json(&order->settings));
    sql_rows *rows =
        SQL(db, why,
            "WITH added AS ("
            "  INSERT INTO match (settings, rules_version, arena_id) VALUES ($1::jsonb, $2, $4)"
            "  RETURNING id"
            "), entered AS ("
            "  INSERT INTO entrant (match_id, ordinal, bot_id)"
            "  SELECT id, ordinality - 1, value::bigint"
            "    FROM added, jsonb_array_elements($3::jsonb) WITH ORDINALITY"
            ") SELECT id FROM added",
            sql_text(settings), sql_text(rule_set_version(order->settings.rules)),
            sql_text(entrants), sql_id(order->arena_id));
    free(settings);
    free(entrants);
    return sql_take_int(rows, "id", id);
}

/* One row for each entrant of the matches that the subquery selects. */
#define WITH_ENTRANTS(subquery)                                                                    \
    "SELECT chosen.*, entrant.*, bot.name, bot.version, kind, arena.name AS arena,"                \
    "       jsonb_array_length(bot.members) AS seat_count"                                         \
    "  FROM (" subquery ") AS chosen"                                                              \
    "  JOIN entrant ON entrant.match_id = chosen.id JOIN bot ON bot.id = entrant.bot_id"           \
    "  LEFT JOIN arena ON arena.id = arena_id"                                                     \
    " ORDER BY chosen.id DESC, entrant.ordinal"

static bool read_match(sql_row row, match_summary *match, failure *why) {
    match->id = row_int64(row, "id");
    match->attempt = row_int(row, "attempt");
    match->rules_version = row_text(row, "rules_version");
    match->arena = row_text(row, "arena");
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

#define LIST_WHERE(condition)                                                                      \
    WITH_ENTRANTS("SELECT * FROM match"                                                            \
                  " WHERE purpose <> 'trial' AND ($1 IS NULL OR state = $1)"                       \
                  "   AND ($2 IS NULL OR settings ->> 'rules' = $2)"                               \
                  "   AND ($3 IS NULL OR id < $3) AND " condition " ORDER BY id DESC LIMIT $4")

bool store_list_matches(store *db, const match_filter *filter, store_page page, match_list *matches,
                        failure *why) {
    /* Two statements, because the planner cannot turn a subquery under an OR into a join. */
    static const char OF_ALL[] = LIST_WHERE("true");
    static const char OF_BOT[] =
        LIST_WHERE("id IN (SELECT match_id FROM entrant JOIN bot ON bot.id = bot_id"
                   "        WHERE bot_id = $5 OR name = $6 OR name || ' ' || version = $6)");
    bool by_bot = filter->bot_id != 0 || filter->bot_label != NULL;
    sql_rows *rows = SQL(db, why, by_bot ? OF_BOT : OF_ALL, sql_text(filter->state),
                         sql_text(filter->rules), sql_id(page.after), sql_int(page.limit),
                         sql_id(filter->bot_id), sql_text(filter->bot_label));
    return read_matches(rows, page.limit, matches, why);
}

void match_list_free(match_list *matches) {
    free(matches->items);
    sql_free(matches->rows);
    *matches = (match_list){0};
}

bool store_get_match(store *db, int64_t id, match_list *match, failure *why) {
    sql_rows *rows = SQL(db, why, WITH_ENTRANTS("SELECT * FROM match WHERE id = $1"), sql_int(id));
    if (!read_matches(rows, 1, match, why)) {
        return false;
    }
    if (match->count == 0) {
        match_list_free(match);
        return FAIL(why, FAILURE_NOT_FOUND, "there is no match %lld", (long long)id);
    }
    return true;
}

bool store_cancel_match(store *db, int64_t id, failure *why) {
    return sql_done(SQL(db, why,
                        "UPDATE match SET state = 'cancelled', lease_expires_at = NULL,"
                        "                 ended_at = now()"
                        " WHERE id = $1 AND state IN ('queued', 'running')",
                        sql_int(id)));
}
