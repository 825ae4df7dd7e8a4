#include "tournaments/corrections.h"

#include <stdlib.h>

#include "base/text.h"
#include "db/sql.h"
#include "http/lists.h"
#include "tournaments/advance.h"
#include "tournaments/corrections.sql.h"

typedef enum { KIND_DISQUALIFY, KIND_VOID, KIND_REPLAY, KIND_AWARD, KIND_LATE } correction_kind;

static const char *const KIND_NAMES[] = {"disqualify", "void", "replay", "award", "late", NULL};

/* Each kind's fields, all of which but the reason it needs. */
static const char *const KIND_FIELDS[][5] = {
    [KIND_DISQUALIFY] = {"reason", "kind", "bot_id"},
    [KIND_VOID] = {"reason", "kind", "bout"},
    [KIND_REPLAY] = {"reason", "kind", "bout"},
    [KIND_AWARD] = {"reason", "kind", "bout", "bot_id"},
    [KIND_LATE] = {"reason", "kind", "account"},
};

enum { MAX_REASON_BYTES = 500 };

/* These three add to the row what they read. */

static bool read_entry(const json_t *body, const draw *loaded, json_t *row, int *entrant,
                       failure *why) {
    int64_t bot_id = 0;
    if (!json_read_int64(body, "bot_id", &bot_id, why)) {
        return false;
    }
    *entrant = draw_entrant_of(loaded, bot_id);
    json_object_set(row, "entry_id",
                    json_field(json_array_get(loaded->entries, (size_t)*entrant), "key"));
    return (*entrant >= 0 ||
            FAIL(why, FAILURE_INVALID, "bot %lld has no entry", (long long)bot_id)) &&
           (!loaded->tree.is_disqualified[*entrant] ||
            FAIL(why, FAILURE_CONFLICT, "bot %lld is disqualified already", (long long)bot_id));
}

static bool read_bout(const json_t *body, const draw *loaded, correction_kind kind, json_t *row,
                      failure *why) {
    int number = 0;
    if (!json_read_range(body, "bout", 1, (int)loaded->tree.bouts.count, &number, why)) {
        return false;
    }
    size_t index = (size_t)number - 1;
    const bout *own = &loaded->tree.bouts.items[index];
    if (own->state != BOUT_DECIDED && (own->state != BOUT_PLAYING || kind == KIND_REPLAY)) {
        return FAIL(why, FAILURE_CONFLICT, "bout %d has not been played", number);
    }
    char *meeting = draw_name_meeting(loaded, index);
    json_object_update_new(
        row, json_pack("{si ss sO*}", "bout", number, "meeting", meeting, "match_ids",
                       kind == KIND_REPLAY ? loaded->matches[index].match_ids : NULL));
    free(meeting);
    int winner = -1;
    bool is_in_it = kind != KIND_AWARD;
    bool good = is_in_it || read_entry(body, loaded, row, &winner, why);
    for (int side = 0; side < own->side_count; side++) {
        is_in_it = is_in_it || own->sides[side] == winner;
    }
    return good && (is_in_it || FAIL(why, FAILURE_INVALID,
                                     "the winner must be one of the bots in bout %d", number));
}

static bool read_latecomer(http_request *req, const json_t *body,
                           const tournament_record *tournament, json_t *row) {
    const char *name = "";
    json_t *found = json_read_text(body, "account", &name, &req->why)
                        ? sql_take_object(SQL(req->db, &req->why, SQL_FIND_LATECOMER,
                                              sql_int(tournament->id), sql_text(name)))
                        : NULL;
    json_object_set(row, "account_id", json_field(found, "id"));
    bool good = found != NULL &&
                (!json_is_null(found) ||
                 FAIL(&req->why, FAILURE_INVALID, "no account \"%.80s\" may enter %s", name,
                      tournament->slug)) &&
                (!json_is_true(json_field(found, "has_permit")) ||
                 FAIL(&req->why, FAILURE_CONFLICT, "%s may hand in late already", name));
    json_decref(found);
    return good;
}

static bool read_kind(json_t *body, correction_kind *kind, json_t *row, failure *why) {
    const char *name = NULL;
    const char *reason = "";
    if (!json_read_choice(body, "kind", KIND_NAMES, &name, why) ||
        !(name != NULL || FAIL(why, FAILURE_INVALID, "kind is missing")) ||
        !json_read_short_text(body, "reason", MAX_REASON_BYTES, &reason, why)) {
        return false;
    }
    *kind = (correction_kind)text_index(name, KIND_NAMES);
    json_object_update_new(row, json_pack("{ss ss}", "kind", name, "reason", reason));
    for (const char *const *field = KIND_FIELDS[*kind] + 1; *field != NULL; field++) {
        if (json_field(body, *field) == NULL) {
            return FAIL(why, FAILURE_INVALID, "%s is missing", *field);
        }
    }
    return json_check_fields(body, KIND_FIELDS[*kind], why);
}

static bool check_has_started(const tournament_record *tournament, failure *why) {
    return tournament->state == TOURNAMENT_FINISHED ||
           tournament_check_state(tournament, TOURNAMENT_RUNNING, why);
}

static bool follow(database *transaction, tournament_record *tournament, failure *why) {
    json_t *entries = tournament_list_entries(transaction, tournament, why);
    int left = 0;
    for (size_t i = 0; i < json_array_size(entries); i++) {
        left += !json_is_true(json_field(json_array_get(entries, i), "disqualified"));
    }
    bool good = entries != NULL;
    json_decref(entries);
    return good &&
           (left >= 2 ||
            FAIL(why, FAILURE_CONFLICT, "that would leave %s with one entry; cancel it instead",
                 tournament->slug)) &&
           tournament_reconsider(transaction, tournament, why);
}

static bool correct(http_request *req, json_t *body, tournament_record *tournament, int64_t *id) {
    json_t *row = json_object();
    correction_kind kind = KIND_LATE;
    draw loaded = {0};
    bool good = check_has_started(tournament, &req->why) &&
                read_kind(body, &kind, row, &req->why) &&
                draw_load(req->db, tournament, ALL_BOUTS, &loaded, &req->why);
    if (good && kind == KIND_LATE) {
        good = read_latecomer(req, body, tournament, row);
    } else if (good) {
        good = kind == KIND_DISQUALIFY ? read_entry(body, &loaded, row, &(int){0}, &req->why)
                                       : read_bout(body, &loaded, kind, row, &req->why);
    }
    good = good &&
           sql_take_int(SQL(req->db, &req->why, SQL_ADD_CORRECTION, sql_int(tournament->id),
                            sql_json(json_incref(row))),
                        "id", id) &&
           follow(req->db, tournament, &req->why);
    draw_free(&loaded);
    json_decref(row);
    return good;
}

/* One entry more or fewer can renumber the bouts, so a reveal that is under way begins again. */
static bool follow_entries(database *transaction, tournament_record *tournament,
                           entry_change change, failure *why) {
    bool begins_again = change.earlier_bot_id == 0 && tournament->revealed_bouts != ALL_BOUTS;
    tournament->revealed_bouts = begins_again ? 0 : tournament->revealed_bouts;
    return (!begins_again || tournament_change(transaction, tournament->id,
                                               json_pack("{si}", "revealed_bouts", 0), why)) &&
           follow(transaction, tournament, why);
}

bool correction_use_permit(database *transaction, tournament_record *tournament,
                           entry_change change, failure *why) {
    return sql_done(SQL(transaction, why, SQL_USE_PERMIT, sql_int(tournament->late_permit_id),
                        sql_int(change.entry_id), sql_id(change.earlier_bot_id))) &&
           follow_entries(transaction, tournament, change, why);
}

static json_t *list_corrections(http_request *req, const tournament_record *tournament, int64_t id,
                                db_page page) {
    return sql_take_list(SQL(req->db, &req->why, SQL_LIST_CORRECTIONS, sql_int(tournament->id),
                             sql_id(id), sql_id(page.after), sql_int(page.limit)));
}

static json_t *present(http_request *req, const tournament_record *tournament, int64_t id) {
    return list_first(req, list_corrections(req, tournament, id, (db_page){.limit = id > 0}),
                      "correction");
}

static bool handle_add_correction(http_request *req) {
    tournament_record tournament;
    int64_t id = 0;
    return tournament_authorize(req, &tournament) && correct(req, req->json, &tournament, &id) &&
           respond_json(req, MHD_HTTP_CREATED, present(req, &tournament, id));
}

static bool handle_list_corrections(http_request *req) {
    tournament_record tournament;
    db_page page;
    return tournament_authorize(req, &tournament) && paging_read(req, PAGE_DEFAULT_LIMIT, &page) &&
           respond_keyed_page(req, page, list_corrections(req, &tournament, 0, page));
}

static bool undo(http_request *req, tournament_record *tournament) {
    json_t *undone = sql_take_object(SQL(req->db, &req->why, SQL_UNDO_CORRECTION,
                                         sql_int(tournament->id), sql_int(req->ids[0])));
    entry_change change = {json_integer_at(undone, "entry_id"),
                           json_integer_at(undone, "earlier_bot_id")};
    bool good = undone != NULL;
    if (json_is_true(json_field(undone, "has_hand_in"))) {
        good = (!json_is_true(json_field(undone, "is_superseded")) ||
                FAIL(&req->why, FAILURE_CONFLICT, "undo that account's later hand-in first")) &&
               sql_done(SQL(req->db, &req->why, SQL_TAKE_BACK_HAND_IN, sql_int(change.entry_id),
                            sql_id(change.earlier_bot_id))) &&
               follow_entries(req->db, tournament, change, &req->why);
    } else if (json_is_object(undone)) {
        good = follow(req->db, tournament, &req->why);
    }
    json_decref(undone);
    return good;
}

static bool handle_undo_correction(http_request *req) {
    tournament_record tournament;
    return tournament_authorize(req, &tournament) && check_has_started(&tournament, &req->why) &&
           undo(req, &tournament) &&
           respond_json(req, MHD_HTTP_OK, present(req, &tournament, req->ids[0]));
}

/* A new object for the bout that the path names, or NULL. */
static json_t *present_bout(http_request *req, const tournament_record *tournament) {
    draw loaded;
    json_t *found = NULL;
    if (draw_load(req->db, tournament, ALL_BOUTS, &loaded, &req->why) &&
        ((req->ids[0] >= 1 && (size_t)req->ids[0] <= loaded.tree.bouts.count) ||
         FAIL(&req->why, FAILURE_NOT_FOUND, "there is no bout %lld", (long long)req->ids[0]))) {
        found = draw_bout_json(&loaded, (size_t)req->ids[0] - 1);
    }
    draw_free(&loaded);
    return found;
}

/* An award, of a bout that is being played. */
static bool handle_walkover(http_request *req) {
    static const char *const FIELDS[] = {"winner_id", NULL};
    tournament_record tournament;
    int64_t winner_id = 0;
    json_t *before = tournament_authorize(req, &tournament) &&
                             tournament_check_state(&tournament, TOURNAMENT_RUNNING, &req->why) &&
                             json_check_fields(req->json, FIELDS, &req->why) &&
                             json_read_int64(req->json, "winner_id", &winner_id, &req->why)
                         ? present_bout(req, &tournament)
                         : NULL;
    json_t *award = json_pack("{ss sI sI}", "kind", "award", "bout", (json_int_t)req->ids[0],
                              "bot_id", (json_int_t)winner_id);
    bool good = before != NULL &&
                (text_equal(json_text_at(before, "state"), "playing") ||
                 FAIL(&req->why, FAILURE_CONFLICT, "bout %lld is not being played",
                      (long long)req->ids[0])) &&
                correct(req, award, &tournament, &(int64_t){0}) &&
                respond_json(req, MHD_HTTP_OK, present_bout(req, &tournament));
    json_decref(award);
    json_decref(before);
    return good;
}

// clang-format off
const route CORRECTION_ROUTES[] = {
    {"POST", API_PREFIX "/tournaments/*/corrections",        handle_add_correction,
     ACTION_RUN_TOURNAMENT, .body = BODY_JSON},
    {"GET",  API_PREFIX "/tournaments/*/corrections",        handle_list_corrections,
     ACTION_RUN_TOURNAMENT, .parameters = {PAGE_PARAMETERS}},
    {"POST", API_PREFIX "/tournaments/*/corrections/#/undo", handle_undo_correction,
     .action = ACTION_RUN_TOURNAMENT},
    {"POST", API_PREFIX "/tournaments/*/bouts/#/walkover",   handle_walkover,
     ACTION_RUN_TOURNAMENT, .body = BODY_JSON},
    {0},
};
// clang-format on
