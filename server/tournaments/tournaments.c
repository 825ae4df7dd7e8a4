#include "tournaments/tournaments.h"

#include <stdio.h>

#include "base/text.h"
#include "db/sql.h"
#include "tournaments/tournaments.sql.h"

const char *const SEEDING_NAMES[] = {"entry", "random", "ladder", NULL};
static const char *const TOURNAMENT_STATE_NAMES[] = {"entering", "running", "finished", "cancelled",
                                                     NULL};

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

bool tournament_add(database *db, tournament_record *tournament, failure *why) {
    sql_rows *rows = SQL(
        db, why, SQL_ADD_TOURNAMENT, sql_text(tournament->slug),
        sql_text(BRACKET_FORMAT_NAMES[tournament->format]),
        sql_json(competition_rules_json(&tournament->terms)), sql_int(tournament->matches_per_bout),
        sql_text(SEEDING_NAMES[tournament->seeding]), sql_id(tournament->ladder_id));
    return sql_take_int(rows, "id", &tournament->id) &&
           (tournament->id != 0 ||
            FAIL(why, FAILURE_CONFLICT, "there is a tournament \"%s\" already", tournament->slug));
}

bool tournament_change(database *db, int64_t id, json_t *changes, failure *why) {
    return sql_done(SQL(db, why, SQL_CHANGE_TOURNAMENT, sql_int(id), sql_json(changes)));
}

bool tournament_apply_trials(database *transaction, const tournament_record *tournament,
                             failure *why) {
    return sql_done(SQL(transaction, why, SQL_APPLY_TRIALS, sql_int(tournament->id),
                        sql_bool(tournament->state == TOURNAMENT_ENTERING)));
}

json_t *tournament_list_entries(database *db, const tournament_record *tournament, failure *why) {
    return sql_take_list(SQL(db, why, SQL_LIST_ENTRIES, sql_int(tournament->id)));
}

bool tournament_get(database *db, const char *slug, tournament_record *found, failure *why) {
    sql_rows *rows = SQL(db, why, SQL_GET_TOURNAMENT, sql_text(slug));
    bool good = rows != NULL &&
                (sql_count(rows) > 0 ||
                 FAIL(why, FAILURE_NOT_FOUND, "there is no tournament \"%.80s\"", slug)) &&
                read_tournament((sql_row){rows, 0}, found, why);
    sql_free(rows);
    return good;
}

bool tournament_lock(database *transaction, const char *slug, tournament_record *found,
                     failure *why) {
    bool is_locked = false;
    return sql_done(SQL(transaction, why, SQL_HOLD_SEEDING_LADDER, sql_text(slug))) &&
           sql_take_any(SQL(transaction, why, SQL_LOCK_TOURNAMENT, sql_text(slug)), &is_locked) &&
           (is_locked || FAIL(why, FAILURE_NOT_FOUND, "there is no tournament \"%.80s\"", slug)) &&
           tournament_get(transaction, slug, found, why);
}

bool tournament_lock_in_state(http_request *req, tournament_state wanted,
                              tournament_record *found) {
    return tournament_lock(req->db, req->word, found, &req->why) &&
           (found->state == wanted ||
            FAIL(&req->why, FAILURE_CONFLICT, "%s is %s, not %s", found->slug,
                 TOURNAMENT_STATE_NAMES[found->state], TOURNAMENT_STATE_NAMES[wanted]));
}

bool tournament_touch(database *transaction, const tournament_record *tournament, failure *why) {
    return tournament_change(transaction, tournament->id, json_object(), why);
}
