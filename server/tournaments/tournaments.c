#include "tournaments/tournaments.h"

#include <stdio.h>

#include "base/text.h"
#include "db/sql.h"
#include "http/lists.h"
#include "policy/visibility.h"
#include "tournaments/tournaments.sql.h"

const char *const SEEDING_NAMES[] = {"entry", "random", "ladder", NULL};
const char *const TOURNAMENT_STATE_NAMES[] = {"entering", "running", "finished", "cancelled", NULL};

static bool read_tournament(sql_row row, const caller *reader, tournament_record *found,
                            failure *why) {
    *found = (tournament_record){
        .id = row_int64(row, "id"),
        .organiser_id = row_int64(row, "organiser_id"),
        .shape = {.format =
                      (bracket_format)text_index(row_text(row, "format"), BRACKET_FORMAT_NAMES),
                  .matches_per_bout = row_int(row, "matches_per_bout"),
                  .heats = row_int(row, "heats"),
                  .playoff = row_int(row, "playoff")},
        .seeding = (seeding_kind)text_index(row_text(row, "seeding"), SEEDING_NAMES),
        .ladder_id = row_int64(row, "ladder_id"),
        .open = row_bool(row, "open"),
        .is_sealed = row_bool(row, "sealed"),
        .is_live = text_equal(row_text(row, "reveal"), "live"),
        .is_rehearsal = row_bool(row, "rehearsal"),
        .entries_per_account = row_int(row, "entries_per_account"),
        .revealed_bouts = row_bool(row, "is_revealed") ? ALL_BOUTS : row_int(row, "revealed_bouts"),
        .state = (tournament_state)text_index(row_text(row, "state"), TOURNAMENT_STATE_NAMES),
        .is_past_deadline = row_bool(row, "is_past_deadline"),
        .late_permit_id = row_int64(row, "late_permit_id"),
    };
    found->is_run_by_reader = policy_allows(reader, ACTION_RUN_TOURNAMENT,
                                            (policy_facts){.organiser_id = found->organiser_id});
    found->shows_names = found->is_run_by_reader || row_bool(row, "is_member");
    snprintf(found->slug, sizeof found->slug, "%s", row_text(row, "slug"));
    bool good = competition_rules_restore(row_json(row, "contest"), &found->terms, why);
    found->shape.heat_size = found->terms.entrants;
    return good;
}

bool tournament_change(database *db, int64_t id, json_t *changes, failure *why) {
    return sql_done(SQL(db, why, SQL_CHANGE_TOURNAMENT, sql_int(id), sql_json(changes)));
}

bool tournament_touch(database *transaction, const tournament_record *tournament, failure *why) {
    return tournament_change(transaction, tournament->id, json_object(), why);
}

bool tournament_note_progress(database *transaction, const tournament_record *tournament,
                              int64_t winner_id, failure *why) {
    return sql_done(
        SQL(transaction, why, SQL_NOTE_PROGRESS, sql_int(tournament->id), sql_id(winner_id)));
}

bool tournament_apply_trials(database *transaction, const tournament_record *tournament,
                             failure *why) {
    return sql_done(SQL(transaction, why, SQL_APPLY_TRIALS, sql_int(tournament->id),
                        sql_bool(tournament->state == TOURNAMENT_ENTERING)));
}

json_t *tournament_list_entries(database *db, const tournament_record *tournament, failure *why) {
    return sql_take_list(
        SQL(db, why, SQL_LIST_ENTRIES, sql_int(tournament->id), sql_bool(tournament->shows_names)));
}

bool tournament_get(database *db, const caller *reader, const char *slug, tournament_record *found,
                    failure *why) {
    sql_rows *rows = SQL(db, why, SQL_GET_TOURNAMENT, sql_reader(reader),
                         sql_int(reader->account_id), sql_text(slug));
    bool good = rows != NULL &&
                (sql_count(rows) > 0 ||
                 FAIL(why, FAILURE_NOT_FOUND, "there is no tournament \"%.80s\"", slug)) &&
                read_tournament((sql_row){rows, 0}, reader, found, why);
    sql_free(rows);
    return good;
}

bool tournament_lock(database *transaction, const caller *reader, const char *slug,
                     tournament_record *found, failure *why) {
    bool is_locked = false;
    return sql_done(SQL(transaction, why, SQL_HOLD_SEEDING_LADDER, sql_text(slug))) &&
           sql_take_any(SQL(transaction, why, SQL_LOCK_TOURNAMENT, sql_text(slug)), &is_locked) &&
           (is_locked || FAIL(why, FAILURE_NOT_FOUND, "there is no tournament \"%.80s\"", slug)) &&
           tournament_get(transaction, reader, slug, found, why);
}

bool tournament_requested(http_request *req, tournament_record *found) {
    return db_is_transaction(req->db)
               ? tournament_lock(req->db, &req->who, req->word, found, &req->why)
               : tournament_get(req->db, &req->who, req->word, found, &req->why);
}

bool tournament_authorize(http_request *req, tournament_record *found) {
    return tournament_requested(req, found) &&
           request_authorize(req, (policy_facts){.organiser_id = found->organiser_id});
}

bool tournament_check_state(const tournament_record *tournament, tournament_state wanted,
                            failure *why) {
    return tournament->state == wanted ||
           FAIL(why, FAILURE_CONFLICT, "%s is %s, not %s", tournament->slug,
                TOURNAMENT_STATE_NAMES[tournament->state], TOURNAMENT_STATE_NAMES[wanted]);
}

json_t *tournaments_list(http_request *req, const char *slug, db_page page) {
    return sql_take_list(SQL(req->db, &req->why, SQL_LIST_TOURNAMENTS, sql_reader(&req->who),
                             sql_int(req->who.account_id), sql_text(slug), sql_id(page.after),
                             sql_int(page.limit)));
}

bool tournament_answer(http_request *req, int status, const char *slug) {
    return respond_json(req, status,
                        list_first(req, tournaments_list(req, slug, ONE_ITEM), "tournament"));
}
