#include "tournaments/setup.h"

#include "base/clock.h"
#include "base/text.h"
#include "db/sql.h"
#include "http/lists.h"
#include "ladders/ladders.h"
#include "ladders/setup.h"
#include "matches/orders.h"
#include "tournaments/advance.h"
#include "tournaments/setup.sql.h"

/* These can change only while it takes entries. */
#define EARLY_FIELDS "members_only", "entries_per_account", "reveal"
#define CHANGEABLE_FIELDS "title", "description", "open", "reference_bots", EARLY_FIELDS
#define FIXED_FIELDS                                                                               \
    "format", "heats", "playoff", "seeding", "ladder", "matches_per_bout", "sealed",               \
        COMPETITION_RULES_FIELDS

enum { MAX_MATCHES_PER_BOUT = 25, MAX_REFERENCE_BOTS = 10, MAX_REASON_BYTES = 500 };
enum { USUAL_HEAT_SIZE = 10, USUAL_HEATS = 3, MAX_HEATS = 20 };

static bool set_reference_bots(http_request *req, const tournament_record *tournament,
                               const json_t *wanted) {
    if (!json_is_array(wanted) || json_array_size(wanted) > MAX_REFERENCE_BOTS) {
        return wanted == NULL ||
               json_refuse("reference_bots", "a list of at most ten bots", wanted, &req->why);
    }
    json_t *ids = json_array();
    bool good = tournament->state != TOURNAMENT_CANCELLED ||
                FAIL(&req->why, FAILURE_CONFLICT, "%s was cancelled", tournament->slug);
    for (size_t i = 0; good && i < json_array_size(wanted); i++) {
        resolved_bot bot = {0};
        good = resolved_bot_find(req->db, &req->who, json_array_get(wanted, i),
                                 &tournament->terms.settings, &bot, &req->why) &&
               (bot.seat_count + tournament->terms.team_size <= MAX_SEATS ||
                FAIL(&req->why, FAILURE_INVALID, "a match has room for %d tanks", MAX_SEATS));
        json_array_append_new(ids, json_integer(bot.id));
    }
    good = good && bots_hold(req->db, &req->who, json_incref(ids), &req->why) &&
           sql_done(SQL(req->db, &req->why, SQL_SET_REFERENCE_BOTS, sql_int(tournament->id),
                        sql_json(json_incref(ids))));
    json_decref(ids);
    return good;
}

static bool check_not_too_late(const json_t *body, const tournament_record *tournament,
                               failure *why) {
    static const char *const FIELDS[] = {EARLY_FIELDS, "deadline"};
    for (size_t i = 0; tournament->state != TOURNAMENT_ENTERING && i < COUNT_OF(FIELDS); i++) {
        if (json_object_get(body, FIELDS[i]) != NULL) {
            return FAIL(why, FAILURE_CONFLICT, "the deadline of %s has passed, so %s cannot change",
                        tournament->slug, FIELDS[i]);
        }
    }
    return true;
}

static bool apply_changes(http_request *req, const json_t *body,
                          const tournament_record *tournament) {
    static const char *const REVEALS[] = {"live", "by-hand", NULL};
    failure *why = &req->why;
    int64_t deadline_ms = 0;
    const char *reveal = NULL;
    int per_account = 0;
    if (!competition_check_wording(body, why) || !check_not_too_late(body, tournament, why) ||
        !json_read_bool(body, "open", &(bool){0}, why) ||
        !json_read_bool(body, "members_only", &(bool){0}, why) ||
        !json_read_range(body, "entries_per_account", 1, BRACKET_MAX_ENTRANTS, &per_account, why) ||
        !json_read_choice(body, "reveal", REVEALS, &reveal, why) ||
        !json_read_time(body, "deadline", &deadline_ms, why) ||
        !set_reference_bots(req, tournament, json_field(body, "reference_bots"))) {
        return false;
    }
    if (deadline_ms != 0 && deadline_ms < clock_timestamp_ms()) {
        return FAIL(why, FAILURE_INVALID, "deadline must lie in the future");
    }
    json_t *changes = json_deep_copy(body);
    json_object_update_new(changes, json_pack("{so* so*}", "deadline",
                                              deadline_ms == 0 ? NULL : json_timestamp(deadline_ms),
                                              "entries_per_account",
                                              per_account == 0 ? NULL : json_integer(per_account)));
    if (reveal != NULL) {
        json_object_set_new(changes, "revealed_bouts",
                            text_equal(reveal, "live") ? json_null() : json_integer(0));
    }
    return tournament_change(req->db, tournament->id, changes, why);
}

static bool check_fits_format(const json_t *body, const char *field, bool fits, const char *format,
                              failure *why) {
    return fits || json_field(body, field) == NULL ||
           FAIL(why, FAILURE_INVALID, "%s goes with the format %s", field, format);
}

static bool read_format(const json_t *body, tournament_record *tournament, failure *why) {
    const char *format = BRACKET_FORMAT_NAMES[FORMAT_SINGLE_ELIMINATION];
    const preset *chosen = NULL;
    if (!json_read_choice(body, "format", BRACKET_FORMAT_NAMES, &format, why) ||
        !preset_read(body, &chosen, why)) {
        return false;
    }
    bracket_shape *shape = &tournament->shape;
    *shape = (bracket_shape){(bracket_format)text_index(format, BRACKET_FORMAT_NAMES),
                             .matches_per_bout = 1};
    bool is_melee = shape->format == FORMAT_MELEE;
    tournament->terms = preset_rules(chosen);
    if (is_melee) {
        shape->heats = USUAL_HEATS;
        tournament->terms.entrants = chosen->entrants > 2 ? chosen->entrants : USUAL_HEAT_SIZE;
    }
    return competition_rules_read(body, &tournament->terms, why) &&
           (is_melee == (tournament->terms.entrants > 2) ||
            FAIL(why, FAILURE_INVALID,
                 is_melee ? "a melee needs entrants of at least 3"
                          : "a bout is between two; for a melee, choose the format melee")) &&
           check_fits_format(body, "heats", is_melee, "melee", why) &&
           check_fits_format(body, "playoff", shape->format == FORMAT_ROUND_ROBIN, "round-robin",
                             why) &&
           json_read_range(body, "heats", 1, MAX_HEATS, &shape->heats, why) &&
           json_read_range(body, "playoff", 2, BRACKET_MAX_ENTRANTS, &shape->playoff, why) &&
           json_read_range(body, "matches_per_bout", 1, MAX_MATCHES_PER_BOUT,
                           &shape->matches_per_bout, why);
}

static bool read_seeding(http_request *req, const json_t *body, tournament_record *tournament) {
    ladder_record ladder = {0};
    const char *slug = NULL;
    if (!json_read_text(body, "ladder", &slug, &req->why) ||
        (slug != NULL && !ladder_lock_named(req, slug, &ladder))) {
        return false;
    }
    const char *seeding = SEEDING_NAMES[slug == NULL ? SEEDING_ENTRY : SEEDING_LADDER];
    if (!json_read_choice(body, "seeding", SEEDING_NAMES, &seeding, &req->why)) {
        return false;
    }
    tournament->seeding = (seeding_kind)text_index(seeding, SEEDING_NAMES);
    tournament->ladder_id = ladder.id;
    return (tournament->seeding == SEEDING_LADDER) == (slug != NULL) ||
           FAIL(&req->why, FAILURE_INVALID, "the field ladder goes with the seeding \"ladder\"");
}

static bool add_tournament(http_request *req, const json_t *body, const char *slug) {
    tournament_record made = {0};
    bool good =
        read_format(body, &made, &req->why) && read_seeding(req, body, &made) &&
        json_read_bool(body, "sealed", &made.is_sealed, &req->why) &&
        sql_take_int(
            SQL(req->db, &req->why, SQL_ADD_TOURNAMENT, sql_text(slug),
                sql_int(req->who.account_id), sql_text(BRACKET_FORMAT_NAMES[made.shape.format]),
                sql_json(competition_rules_json(&made.terms)), sql_int(made.shape.matches_per_bout),
                sql_int(made.shape.heats), sql_int(made.shape.playoff),
                sql_text(SEEDING_NAMES[made.seeding]), sql_id(made.ladder_id),
                sql_bool(made.is_sealed), sql_bool(json_is_true(json_field(body, "members_only")))),
            "id", &made.id) &&
        (made.id != 0 ||
         FAIL(&req->why, FAILURE_CONFLICT, "there is a tournament \"%s\" already", slug));
    return good && apply_changes(req, body, &made);
}

/* Fills in what the body leaves out. The deadline, the roster and the entries are each one's own.
 */
static bool copy_settings(http_request *req, const char *slug, json_t *body) {
    static const char *const FIELDS[] = {CHANGEABLE_FIELDS, FIXED_FIELDS};
    json_t *source = list_first(req, tournaments_list(req, slug, ONE_ITEM), "tournament to copy");
    if (source == NULL) {
        failure_blame_input(&req->why);
        return false;
    }
    json_t *references = json_field(source, "reference_bots");
    for (size_t i = 0; i < json_array_size(references); i++) {
        json_array_set(references, i, json_field(json_array_get(references, i), "bot_id"));
    }
    if (json_field(source, "ladder") == NULL &&
        text_equal(json_text_at(source, "seeding"), "ladder")) {
        json_object_del(source, "seeding");
    }
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
        json_object_update_missing_new(
            body, json_pack("{sO*}", FIELDS[i], json_field(source, FIELDS[i])));
    }
    json_decref(source);
    return true;
}

static bool handle_add_tournament(http_request *req) {
    static const char *const FIELDS[] = {"slug",       "copy_of",         "preset", "deadline",
                                         FIXED_FIELDS, CHANGEABLE_FIELDS, NULL};
    const char *slug = NULL;
    const char *source = NULL;
    json_t *body = json_copy(req->json);
    bool good = json_check_fields(req->json, FIELDS, &req->why) &&
                json_read_slug(req->json, "slug", &slug, &req->why) &&
                json_read_text(req->json, "copy_of", &source, &req->why) &&
                (source == NULL || copy_settings(req, source, body)) &&
                add_tournament(req, body, slug) && tournament_answer(req, MHD_HTTP_CREATED, slug);
    req->location = good ? text_format(API_PREFIX "/tournaments/%s", slug) : NULL;
    json_decref(body);
    return good;
}

static json_t *read_tournaments(http_request *req, db_page page) {
    return tournaments_list(req, NULL, page);
}

static bool handle_list_tournaments(http_request *req) {
    return respond_list(req, read_tournaments, NULL);
}

static bool handle_get_tournament(http_request *req) {
    return tournament_answer(req, MHD_HTTP_OK, req->word);
}

static bool handle_change_tournament(http_request *req) {
    static const char *const FIELDS[] = {CHANGEABLE_FIELDS, "deadline", NULL};
    tournament_record tournament;
    bool needs_grades = json_field(req->json, "reference_bots") != NULL;
    return tournament_authorize(req, &tournament) &&
           json_check_fields(req->json, FIELDS, &req->why) &&
           apply_changes(req, req->json, &tournament) &&
           (!needs_grades || tournament.state != TOURNAMENT_FINISHED ||
            tournament_reconsider(req->db, &tournament, &req->why)) &&
           handle_get_tournament(req);
}

static bool handle_start_tournament(http_request *req) {
    tournament_record tournament;
    return tournament_authorize(req, &tournament) &&
           tournament_check_state(&tournament, TOURNAMENT_ENTERING, &req->why) &&
           tournament_start(req->db, &tournament, &req->why) && handle_get_tournament(req);
}

static bool handle_rehearse(http_request *req) {
    tournament_record tournament;
    json_t *made =
        tournament_authorize(req, &tournament)
            ? sql_take_object(SQL(req->db, &req->why, SQL_ADD_REHEARSAL, sql_int(tournament.id)))
            : NULL;
    const char *slug = json_text_at(made, "slug");
    bool good =
        made != NULL && tournament_lock(req->db, &req->who, slug, &tournament, &req->why) &&
        (tournament_start(req->db, &tournament, &req->why) ||
         (req->why.kind == FAILURE_CONFLICT &&
          FAIL(&req->why, FAILURE_CONFLICT,
               "a rehearsal needs two bots; add reference bots to stand in for entries"))) &&
        tournament_answer(req, MHD_HTTP_CREATED, slug);
    req->location = good ? text_format(API_PREFIX "/tournaments/%s", slug) : NULL;
    json_decref(made);
    return good;
}

static bool handle_cancel_tournament(http_request *req) {
    static const char *const FIELDS[] = {"reason", NULL};
    tournament_record tournament;
    const char *reason = "Its organiser cancelled it.";
    return tournament_authorize(req, &tournament) &&
           json_check_fields(req->json, FIELDS, &req->why) &&
           json_read_short_text(req->json, "reason", MAX_REASON_BYTES, &reason, &req->why) &&
           (tournament.state != TOURNAMENT_FINISHED || tournament.revealed_bouts != ALL_BOUTS ||
            FAIL(&req->why, FAILURE_CONFLICT, "%s has already finished", tournament.slug)) &&
           (tournament.state == TOURNAMENT_CANCELLED ||
            tournament_cancel(req->db, &tournament, reason, &req->why)) &&
           handle_get_tournament(req);
}

static bool handle_delete_tournament(http_request *req) {
    tournament_record tournament;
    return tournament_authorize(req, &tournament) &&
           (tournament.state != TOURNAMENT_RUNNING || tournament.is_rehearsal ||
            FAIL(&req->why, FAILURE_CONFLICT, "%s is running; cancel it first", tournament.slug)) &&
           tournament_touch(req->db, &tournament, &req->why) &&
           sql_done(SQL(req->db, &req->why, SQL_DELETE_TOURNAMENT, sql_int(tournament.id))) &&
           respond_nothing(req);
}

// clang-format off
const route TOURNAMENT_SETUP_ROUTES[] = {
    {"POST",   API_PREFIX "/tournaments",   handle_add_tournament,    ACTION_ORGANISE,
     .body = BODY_JSON},
    {"GET",    API_PREFIX "/tournaments",   handle_list_tournaments,  ACTION_READ,
     .parameters = {PAGE_PARAMETERS}},
    {"GET",    API_PREFIX "/tournaments/*", handle_get_tournament,    .action = ACTION_READ},
    {"PATCH",  API_PREFIX "/tournaments/*", handle_change_tournament, ACTION_RUN_TOURNAMENT,
     .body = BODY_JSON},
    {"DELETE", API_PREFIX "/tournaments/*", handle_delete_tournament, .action = ACTION_RUN_TOURNAMENT},

    {"POST", API_PREFIX "/tournaments/*/start",      handle_start_tournament,
     .action = ACTION_RUN_TOURNAMENT},
    {"POST", API_PREFIX "/tournaments/*/rehearsals", handle_rehearse, .action = ACTION_RUN_TOURNAMENT},
    {"POST", API_PREFIX "/tournaments/*/cancel",     handle_cancel_tournament, ACTION_RUN_TOURNAMENT,
     .body = BODY_OPTIONS},
    {0},
};
// clang-format on
