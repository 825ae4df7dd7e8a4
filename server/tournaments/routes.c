#include "tournaments/routes.h"

#include <stdio.h>

#include "base/clock.h"
#include "base/text.h"
#include "db/sql.h"
#include "http/lists.h"
#include "ladders/ladders.h"
#include "ladders/setup.h"
#include "play/competition_rules.h"
#include "play/settings_json.h"
#include "rating/bracket.h"
#include "tournaments/advance.h"
#include "tournaments/draw.h"
#include "tournaments/routes.sql.h"
#include "tournaments/tournaments.h"

#define CHANGEABLE_FIELDS "title", "description", "open", "deadline"

enum { MAX_MATCHES_PER_BOUT = 25 };

/* Newest first; only that one if the slug is not NULL. */
static json_t *list_tournaments(database *db, const char *slug, db_page page, failure *why) {
    return sql_take_list(SQL(db, why, SQL_LIST_TOURNAMENTS, sql_text(slug), sql_id(page.after),
                             sql_int(page.limit)));
}

static bool answer_tournament(http_request *req, int status, const char *slug) {
    json_t *found = list_tournaments(req->db, slug, ONE_ITEM, &req->why);
    return respond_json(req, status, list_first(req, found, "tournament"));
}

static bool apply_changes(http_request *req, const tournament_record *tournament) {
    int64_t deadline_ms = 0;
    bool open = false;
    if (!competition_check_wording(req->json, &req->why) ||
        !json_read_bool(req->json, "open", &open, &req->why) ||
        !json_read_time(req->json, "deadline", &deadline_ms, &req->why)) {
        return false;
    }
    if (deadline_ms != 0 && deadline_ms < clock_timestamp_ms()) {
        return FAIL(&req->why, FAILURE_INVALID, "deadline must lie in the future");
    }
    if (json_object_get(req->json, "deadline") != NULL &&
        tournament->state != TOURNAMENT_ENTERING) {
        return FAIL(&req->why, FAILURE_CONFLICT, "the deadline of %s has passed", tournament->slug);
    }
    json_t *changes = json_copy(req->json);
    if (deadline_ms != 0) {
        json_object_set_new(changes, "deadline", json_timestamp(deadline_ms));
    }
    return tournament_change(req->db, tournament->id, changes, &req->why);
}

static bool read_format(const json_t *body, tournament_record *tournament, failure *why) {
    const char *format = BRACKET_FORMAT_NAMES[FORMAT_SINGLE_ELIMINATION];
    const preset *chosen = NULL;
    if (!json_read_choice(body, "format", BRACKET_FORMAT_NAMES, &format, why) ||
        !preset_read(body, &chosen, why)) {
        return false;
    }
    tournament->format = (bracket_format)text_index(format, BRACKET_FORMAT_NAMES);
    tournament->terms = preset_rules(chosen);
    return (chosen->entrants == 2 ||
            FAIL(why, FAILURE_INVALID, "a bout is between two, and %s is a melee", chosen->name)) &&
           competition_rules_read(body, &tournament->terms, why) &&
           json_read_range(body, "matches_per_bout", 1, MAX_MATCHES_PER_BOUT,
                           &tournament->matches_per_bout, why);
}

static bool read_seeding(http_request *req, tournament_record *tournament) {
    ladder_record ladder = {0};
    const char *slug = NULL;
    if (!json_read_text(req->json, "ladder", &slug, &req->why) ||
        (slug != NULL && !ladder_lock_named(req, slug, &ladder))) {
        return false;
    }
    const char *seeding = SEEDING_NAMES[slug == NULL ? SEEDING_ENTRY : SEEDING_LADDER];
    if (!json_read_choice(req->json, "seeding", SEEDING_NAMES, &seeding, &req->why)) {
        return false;
    }
    tournament->seeding = (seeding_kind)text_index(seeding, SEEDING_NAMES);
    tournament->ladder_id = ladder.id;
    return (tournament->seeding == SEEDING_LADDER) == (slug != NULL) ||
           FAIL(&req->why, FAILURE_INVALID, "the field ladder goes with the seeding \"ladder\"");
}

static bool handle_add_tournament(http_request *req) {
    static const char *const FIELDS[] = {"slug",
                                         "format",
                                         "preset",
                                         "seeding",
                                         "ladder",
                                         "matches_per_bout",
                                         "team_size",
                                         "code_size_limit",
                                         CHANGEABLE_FIELDS,
                                         MATCH_SETTINGS_FIELDS,
                                         NULL};
    tournament_record tournament = {.matches_per_bout = 1};
    const char *slug = NULL;
    if (!json_check_fields(req->json, FIELDS, &req->why) ||
        !json_read_slug(req->json, "slug", &slug, &req->why) ||
        !read_format(req->json, &tournament, &req->why) || !read_seeding(req, &tournament)) {
        return false;
    }
    snprintf(tournament.slug, sizeof tournament.slug, "%s", slug);
    req->location = text_format(API_PREFIX "/tournaments/%s", slug);
    return tournament_add(req->db, &tournament, &req->why) && apply_changes(req, &tournament) &&
           answer_tournament(req, MHD_HTTP_CREATED, slug);
}

static json_t *read_tournaments(http_request *req, db_page page) {
    return list_tournaments(req->db, NULL, page, &req->why);
}

static bool handle_list_tournaments(http_request *req) {
    return respond_list(req, read_tournaments, NULL);
}

static bool handle_get_tournament(http_request *req) {
    return answer_tournament(req, MHD_HTTP_OK, req->word);
}

static bool handle_change_tournament(http_request *req) {
    static const char *const FIELDS[] = {CHANGEABLE_FIELDS, NULL};
    tournament_record tournament;
    return tournament_lock(req->db, req->word, &tournament, &req->why) &&
           json_check_fields(req->json, FIELDS, &req->why) && apply_changes(req, &tournament) &&
           handle_get_tournament(req);
}

static bool handle_start_tournament(http_request *req) {
    tournament_record tournament;
    return tournament_lock_in_state(req, TOURNAMENT_ENTERING, &tournament) &&
           tournament_start(req->db, &tournament, &req->why) && handle_get_tournament(req);
}

static bool handle_cancel_tournament(http_request *req) {
    tournament_record tournament;
    return tournament_lock(req->db, req->word, &tournament, &req->why) &&
           (tournament.state != TOURNAMENT_FINISHED ||
            FAIL(&req->why, FAILURE_CONFLICT, "%s has already finished", tournament.slug)) &&
           (tournament.state == TOURNAMENT_CANCELLED ||
            tournament_cancel(req->db, &tournament, &req->why)) &&
           handle_get_tournament(req);
}

static json_t *describe_draw(http_request *req, json_t *(*describe)(const draw *loaded)) {
    tournament_record tournament;
    draw loaded = {0};
    json_t *rows = tournament_get(req->db, req->word, &tournament, &req->why) &&
                           draw_load(req->db, &tournament, &loaded, &req->why)
                       ? describe(&loaded)
                       : NULL;
    draw_free(&loaded);
    return rows;
}

static bool handle_list_bouts(http_request *req) {
    return respond_whole_list(req, describe_draw(req, draw_bouts_json), NULL);
}

static bool handle_tournament_standings(http_request *req) {
    static const char *const COLUMNS[] = {"place", "bot_id", "name",   "version", "seed", "wins",
                                          "draws", "losses", "points", "share",   NULL};
    return respond_whole_list(req, describe_draw(req, draw_standings_json), COLUMNS);
}

static bool handle_walkover(http_request *req) {
    static const char *const FIELDS[] = {"winner_id", NULL};
    tournament_record tournament;
    int64_t winner_id = 0;
    if (!tournament_lock_in_state(req, TOURNAMENT_RUNNING, &tournament) ||
        !json_check_fields(req->json, FIELDS, &req->why) ||
        !json_read_int64(req->json, "winner_id", &winner_id, &req->why) ||
        !tournament_award(req->db, &tournament, req->ids[0], winner_id, &req->why)) {
        return false;
    }
    json_t *bouts = describe_draw(req, draw_bouts_json);
    json_t *own = json_incref(json_array_get(bouts, (size_t)req->ids[0] - 1));
    json_decref(bouts);
    return respond_json(req, MHD_HTTP_OK, own);
}

// clang-format off
const route TOURNAMENT_ROUTES[] = {
    {"POST",  API_PREFIX "/tournaments",          handle_add_tournament,    ACTION_ADMINISTER,
     .body = BODY_JSON},
    {"GET",   API_PREFIX "/tournaments",          handle_list_tournaments,  ACTION_READ,
     .parameters = {PAGE_PARAMETERS}},
    {"GET",   API_PREFIX "/tournaments/*",        handle_get_tournament,    .action = ACTION_READ},
    {"PATCH", API_PREFIX "/tournaments/*",        handle_change_tournament, ACTION_ADMINISTER,
     .body = BODY_JSON},
    {"POST",  API_PREFIX "/tournaments/*/start",  handle_start_tournament,
     .action = ACTION_ADMINISTER},
    {"POST",  API_PREFIX "/tournaments/*/cancel", handle_cancel_tournament,
     .action = ACTION_ADMINISTER},

    {"GET",  API_PREFIX "/tournaments/*/bouts",            handle_list_bouts, ACTION_READ,
     .parameters = {PAGE_PARAMETERS}},
    {"POST", API_PREFIX "/tournaments/*/bouts/#/walkover", handle_walkover,   ACTION_ADMINISTER,
     .body = BODY_JSON},
    {"GET",  API_PREFIX "/tournaments/*/standings", handle_tournament_standings, ACTION_READ,
     .parameters = {TABLE_PARAMETERS}},
    {0},
};
// clang-format on
