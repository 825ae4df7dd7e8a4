#include "matches/stats.h"

#include "base/log.h"
#include "db/sql.h"
#include "http/lists.h"
#include "http/work_queue.h"
#include "matches/matches.h"
#include "matches/rounds.h"
#include "matches/stats.sql.h"
#include "recording/recording.h"
#include "recording/stats.h"

static bool store(database *db, int64_t match_id, const stats_counter *stats, failure *why) {
    return sql_done(SQL(db, why, SQL_ADD_STATS, sql_int(match_id), sql_json(stats_sums_json(stats)),
                        sql_json(stats_details_json(stats))));
}

bool match_stats_save(database *transaction, const finished_match *match, failure *why) {
    return store(transaction, match->claim.match_id, match->stats, why);
}

/* Rounds' results have only a whole team's. */
static void count_skipped_turns(stats_counter *stats, const match_summary *match,
                                const round_record *round) {
    int skipped_turns[MAX_SEATS];
    for (size_t seat = 0; seat < stats->seats.count; seat++) {
        int side = stats->seats.items[seat].side;
        int count = round->results[side].skipped_turns;
        skipped_turns[seat] =
            count == 0 || match->entrants[side].seat_count == 1 ? count : STATS_UNKNOWN;
    }
    stats_count_skipped_turns(stats, skipped_turns);
}

static bool count_round(database *db, const match_summary *match, int round, stats_counter *stats,
                        failure *why) {
    buffer chunk = {0};
    playback *reader = round_read_recording(db, match, round, &chunk, why)
                           ? playback_open(buffer_bytes(&chunk), why)
                           : NULL;
    bool good = reader != NULL;
    for (int turn = 0; good && turn < playback_turn_count(reader); turn++) {
        const frame *world = playback_next(reader, why);
        good = world != NULL;
        if (good) {
            stats_count_frame(stats, world);
        }
    }
    if (!good && chunk.size > 0) {
        why->kind = FAILURE_SYSTEM; /* a recording that does not open is never the client's fault */
    }
    playback_close(reader);
    buffer_free(&chunk);
    return good;
}

/* It covers the rounds played so far. Once there can be no more, the count is kept. */
static bool count_recordings(database *db, const match_summary *match, stats_counter *stats,
                             failure *why) {
    *stats = (stats_counter){.width = match->settings.battlefield.width,
                             .height = match->settings.battlefield.height};
    for (int i = 0; i < match->entrant_count; i++) {
        stats_seat_side(stats, match->entrants[i].seat_count);
    }
    round_list rounds;
    bool good = rounds_list(db, match, (db_page){.limit = match->rounds_played + 1}, &rounds, why);
    for (size_t i = 0; good && i < rounds.count; i++) {
        good = count_round(db, match, rounds.items[i].round, stats, why);
        count_skipped_turns(stats, match, &rounds.items[i]);
    }
    round_list_free(&rounds);
    failure unstored;
    if (good && match_state_has_ended(match->state) && !store(db, match->id, stats, &unstored)) {
        log_warning("match %lld: cannot keep its statistics: %s", (long long)match->id,
                    unstored.message);
    }
    return good;
}

/* JSON's null if there are none. */
static json_t *read_stored(database *db, int64_t match_id, bool wants_details, failure *why) {
    sql_rows *rows = SQL(db, why, SQL_READ_STATS, sql_int(match_id), sql_bool(wants_details));
    sql_row row = {rows, 0};
    json_t *items = sql_count(rows) == 0
                        ? json_null()
                        : stats_join(row_json(row, "sums"), row_json(row, "details"));
    return sql_done(rows) ? items : NULL;
}

json_t *match_stats_sums(database *db, int64_t match_id, failure *why) {
    json_t *sums = read_stored(db, match_id, false, why);
    if (!json_is_null(sums)) {
        return sums;
    }
    match_list found;
    stats_counter stats = {0};
    if (!match_get(db, &FIRST_ADMIN, match_id, &found, why)) {
        return NULL;
    }
    if (count_recordings(db, &found.items[0], &stats, why)) {
        sums = stats_sums_json(&stats);
    } else if (why->kind != FAILURE_GONE) {
        sums = NULL;
    }
    stats_counter_free(&stats);
    match_list_free(&found);
    return sums;
}

static json_t *count_in_turn(http_request *req, const match_summary *match) {
    work_ticket ticket = {.cost = COST_BATCH};
    if (!work_queue_enter(&ticket, req)) {
        return NULL;
    }
    stats_counter stats;
    json_t *items = count_recordings(req->db, match, &stats, &req->why)
                        ? stats_join(stats_sums_json(&stats), stats_details_json(&stats))
                        : NULL;
    stats_counter_free(&stats);
    work_queue_leave(&ticket);
    return items;
}

static bool answer_stats(http_request *req, const match_summary *match) {
    json_t *items = read_stored(req->db, match->id, true, &req->why);
    items = json_is_null(items) ? count_in_turn(req, match) : items;
    match_name_seats_in(match, items);
    return respond_whole_list(req, items, NULL);
}

static bool handle_get_stats(http_request *req) {
    return match_with_requested(req, answer_stats);
}

const route MATCH_STATS_ROUTES[] = {
    {"GET", API_PREFIX "/matches/#/stats", handle_get_stats, ACTION_READ,
     .parameters = {PAGE_PARAMETERS}},
    {0},
};
