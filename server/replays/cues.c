#include "replays/cues.h"

#include <stdio.h>

#include "base/text.h"
#include "db/sql.h"
#include "http/lists.h"
#include "matches/matches.h"
#include "play/summary.h"
#include "recording/recording.h"
#include "replays/cues.sql.h"
#include "scene/cues.h"

enum { CUES_PER_MATCH = 200 };

static json_t *add_cue(database *transaction, int64_t match_id, int round, const cue *added,
                       failure *why) {
    sql_value ms = sql_int(added->ms);
    ms.is_null = added->ms == CUE_UNTIL_RESUMED;
    json_t *row = sql_take_object(SQL(transaction, why, SQL_ADD_CUE, sql_int(match_id),
                                      sql_int(round), sql_text(CUE_KIND_NAMES[added->kind]),
                                      sql_int(added->first), sql_int(added->last), ms,
                                      sql_text(added->caption), sql_int(CUES_PER_MATCH)));
    if (json_is_null(row)) {
        failure_set(why, FAILURE_CONFLICT, "a match may have %d cues", CUES_PER_MATCH);
        return NULL;
    }
    return row;
}

json_t *cues_list(database *db, int64_t match_id, int64_t round, failure *why) {
    return sql_take_list(SQL(db, why, SQL_LIST_CUES, sql_int(match_id), sql_id(round)));
}

static bool delete_cue(database *db, int64_t match_id, int64_t id, failure *why) {
    bool found = false;
    return sql_take_any(SQL(db, why, SQL_DELETE_CUE, sql_int(match_id), sql_int(id)), &found) &&
           (found || FAIL(why, FAILURE_NOT_FOUND, "match %lld has no cue %lld", (long long)match_id,
                          (long long)id));
}

static bool require(const json_t *body, const char *field, failure *why) {
    return json_field(body, field) != NULL || FAIL(why, FAILURE_INVALID, "%s is missing", field);
}

static bool forbid(const json_t *body, const char *field, const char *kind, failure *why) {
    return json_field(body, field) == NULL ||
           FAIL(why, FAILURE_INVALID, "a %s has no %s", kind, field);
}

static bool read_cue(const json_t *body, cue *wanted, failure *why) {
    const char *kind = "";
    const char *caption = "";
    if (!require(body, "kind", why) ||
        !json_read_choice(body, "kind", CUE_KIND_NAMES, &kind, why) ||
        !require(body, "from", why) ||
        !json_read_range(body, "from", 1, RECORDING_MAX_TURNS, &wanted->first, why) ||
        !json_read_short_text(body, "caption", CUE_MAX_CAPTION_BYTES, &caption, why)) {
        return false;
    }
    wanted->kind = (cue_kind)text_index(kind, CUE_KIND_NAMES);
    wanted->last = wanted->first;
    wanted->ms = CUE_UNTIL_RESUMED;
    snprintf(wanted->caption, sizeof wanted->caption, "%s", caption);
    return json_read_range(body, "to", wanted->first, RECORDING_MAX_TURNS, &wanted->last, why) &&
           json_read_range(body, "ms", 0, CUE_MAX_MS, &wanted->ms, why) &&
           forbid(body, wanted->kind == CUE_PAUSE ? "to" : "caption", kind, why) &&
           (wanted->kind != CUE_DELAY || require(body, "ms", why)) &&
           (wanted->kind != CUE_SKIP ||
            (forbid(body, "ms", kind, why) && require(body, "to", why)));
}

/* A round that is yet to be played may come to have any turn. */
static bool check_within_round(http_request *req, const match_summary *match, int round,
                               const cue *wanted) {
    int64_t turns = 0;
    if (round > match->rounds_played) {
        return !match_state_has_ended(match->state) ||
               FAIL(&req->why, FAILURE_INVALID, "round %d was never played", round);
    }
    return sql_take_int(SQL(req->db, &req->why, SQL_COUNT_TURNS, sql_int(match->id),
                            sql_int(match->attempt), sql_int(round)),
                        "turns", &turns) &&
           (wanted->last <= turns || FAIL(&req->why, FAILURE_INVALID, "round %d ends at turn %lld",
                                          round, (long long)turns));
}

/* The match's lock keeps two requests from sharing its last room for a cue. */
static bool add_requested_cue(http_request *req, const match_summary *match) {
    static const char *const FIELDS[] = {"round", "kind", "from", "to", "ms", "caption", NULL};
    cue wanted = {0};
    int round = 0;
    return request_authorize(req, (policy_facts){.owner_id = match->source.owner_id}) &&
           json_check_fields(req->json, FIELDS, &req->why) &&
           require(req->json, "round", &req->why) &&
           json_read_range(req->json, "round", 1, match->settings.rounds, &round, &req->why) &&
           read_cue(req->json, &wanted, &req->why) &&
           check_within_round(req, match, round, &wanted) &&
           respond_json(req, MHD_HTTP_CREATED,
                        add_cue(req->db, match->id, round, &wanted, &req->why));
}

static bool handle_add_cue(http_request *req) {
    return match_with_requested(req, add_requested_cue);
}

static bool respond_with_cues(http_request *req, const match_summary *match) {
    return respond_whole_list(req, cues_list(req->db, match->id, 0, &req->why), NULL);
}

static bool handle_list_cues(http_request *req) {
    return match_with_requested(req, respond_with_cues);
}

static bool delete_requested_cue(http_request *req, const match_summary *match) {
    return request_authorize(req, (policy_facts){.owner_id = match->source.owner_id}) &&
           delete_cue(req->db, match->id, req->ids[1], &req->why) && respond_nothing(req);
}

static bool handle_delete_cue(http_request *req) {
    return match_with_requested(req, delete_requested_cue);
}

// clang-format off
const route CUE_ROUTES[] = {
    {"POST",   API_PREFIX "/matches/#/cues",   handle_add_cue,    ACTION_CHANGE_MATCH,
     .body = BODY_JSON},
    {"GET",    API_PREFIX "/matches/#/cues",   handle_list_cues,  ACTION_READ,
     .parameters = {PAGE_PARAMETERS}},
    {"DELETE", API_PREFIX "/matches/#/cues/#", handle_delete_cue, .action = ACTION_CHANGE_MATCH},
    {0},
};
// clang-format on
