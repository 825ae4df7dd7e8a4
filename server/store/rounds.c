#include "store/rounds.h"

#include <stdlib.h>

#include "store/results.h"

/* $1 to $3 are bound by OF_MATCH(), so that what is read agrees with the summary. */
#define PLAYED "round.match_id = $1 AND attempt = $2 AND number <= $3"
#define OF_MATCH(match)                                                                            \
    sql_int((match)->id), sql_int((match)->attempt), sql_int((match)->rounds_played)

bool store_list_rounds(store *db, const match_summary *match, store_page page, round_list *rounds,
                       failure *why) {
    sql_rows *rows = SQL(db, why,
                         "SELECT number, turns, result.*"
                         "  FROM (SELECT number, turns, results FROM round"
                         "         WHERE " PLAYED " AND number > $4 ORDER BY number LIMIT $5) AS r,"
                         "       jsonb_populate_recordset(NULL::entrant, results) AS result"
                         " ORDER BY number, ordinal",
                         OF_MATCH(match), sql_int(page.after), sql_int(page.limit));
    *rounds = (round_list){0};
    if (rows == NULL) {
        return false;
    }
    rounds->items = memory_new((size_t)page.limit, sizeof *rounds->items);
    rounds->results = memory_new(sql_count(rows), sizeof *rounds->results);
    for (sql_row row = {rows, 0}; row.index < sql_count(rows); row.index++) {
        rounds->results[row.index] = results_read(row);
        if (row_int(row, "ordinal") == 0) {
            rounds->items[rounds->count++] = (round_record){
                row_int(row, "number"), row_int(row, "turns"), &rounds->results[row.index]};
        }
    }
    return sql_done(rows);
}

void round_list_free(round_list *rounds) {
    free(rounds->items);
    free(rounds->results);
    *rounds = (round_list){0};
}

bool store_refuse_pruned(const match_summary *match, failure *why) {
    return FAIL(why, FAILURE_GONE, "the replay of match %lld has been pruned; its results remain",
                (long long)match->id);
}

bool store_read_recording(store *db, const match_summary *match, int64_t round, buffer *out,
                          failure *why) {
    sql_rows *rows = SQL(db, why, "SELECT recording FROM round WHERE " PLAYED " AND number = $4",
                         OF_MATCH(match), sql_int(round));
    bool found = sql_count(rows) > 0;
    bytes chunk = found ? row_bytes((sql_row){rows, 0}, "recording") : bytes_of_text("");
    if (chunk.data == NULL) {
        sql_free(rows);
        return store_refuse_pruned(match, why);
    }
    buffer_append(out, chunk.data, chunk.size);
    return sql_done(rows) && (found || FAIL(why, FAILURE_NOT_FOUND,
                                            "match %lld has no round %lld; it has played %d of %d",
                                            (long long)match->id, (long long)round,
                                            match->rounds_played, match->settings.rounds));
}

static log_record read_log_record(sql_row row) {
    return (log_record){
        .key = row_int64(row, "key"),
        .round = row_int(row, "number"),
        .entry = {.seat = row_int(row, "seat"),
                  .turn = row_int(row, "turn"),
                  .from_server = row_bool(row, "from_server"),
                  .text = bytes_of_text(row_text(row, "text"))},
    };
}

bool store_list_log(store *db, const match_summary *match, log_filter filter, store_page page,
                    log_list *log, failure *why) {
    /* A key has the round in its upper half, and the entry's place in that round in the lower. */
    sql_rows *rows = SQL(db, why,
                         "SELECT (number::bigint << 32) + ordinality AS key, number, entry.*"
                         "  FROM round, ROWS FROM (jsonb_to_recordset(log)"
                         "       AS (turn integer, seat integer, from_server boolean, text text))"
                         "       WITH ORDINALITY AS entry"
                         " WHERE " PLAYED " AND ($4 < 0 OR number = $4) AND $5 >> seat & 1 = 1"
                         "   AND number >= $6 >> 32 AND (number::bigint << 32) + ordinality > $6"
                         " ORDER BY number, ordinality LIMIT $7",
                         OF_MATCH(match), sql_int(filter.round), sql_int((int64_t)filter.seats),
                         sql_int(page.after), sql_int(page.limit));
    *log = (log_list){.rows = rows, .count = sql_count(rows)};
    if (rows == NULL) {
        return false;
    }
    log->items = memory_new(log->count, sizeof *log->items);
    for (size_t i = 0; i < log->count; i++) {
        log->items[i] = read_log_record((sql_row){rows, i});
    }
    return true;
}

void log_list_free(log_list *log) {
    free(log->items);
    sql_free(log->rows);
    *log = (log_list){0};
}
