/* The routes that make, read, change, start and cancel tournaments. */
#include "api/handlers.h"

#include "api/listing.h"
#include "base/clock.h"
#include "base/text.h"
#include "league/tournament_care.h"

#define CHANGEABLE_FIELDS "title", "description", "open", "deadline"

enum { MAX_MATCHES_PER_BOUT = 25 };

static bool answer_tournament(exchange *call, int status, const char *slug) {
    json_t *found = store_list_tournaments(call->db, slug, LISTING_ONE, &call->why);
    return exchange_answer_json(call, status, listing_first(call, found, "tournament"));
}

bool tournaments_require_state(exchange *call, tournament_state wanted, tournament_record *found) {
    return store_get_tournament(call->db, call->word, found, &call->why) &&
           (found->state == wanted ||
            FAIL(&call->why, FAILURE_CONFLICT, "%s is %s, not %s", found->slug,
                 TOURNAMENT_STATE_NAMES[found->state], TOURNAMENT_STATE_NAMES[wanted]));
}

static bool apply_changes(exchange *call, const tournament_record *tournament) {
    int64_t deadline_ms = 0;
    bool open = false;
    if (!ladders_check_wording(call->json, &call->why) ||
        !json_read_bool(call->json, "open", &open, &call->why) ||
        !json_read_time(call->json, "deadline", &deadline_ms, &call->why)) {
        return false;
    }
    if (deadline_ms != 0 && deadline_ms < clock_timestamp_ms()) {
        return FAIL(&call->why, FAILURE_INVALID, "deadline must lie in the future");
    }
    if (json_object_get(call->json, "deadline") != NULL &&
        tournament->state != TOURNAMENT_ENTERING) {
        return FAIL(&call->why, FAILURE_CONFLICT, "the deadline of %s has passed",
                    tournament->slug);
    }
    json_t *changes = json_copy(call->json);
    if (deadline_ms != 0) {
        json_object_set_new(changes, "deadline", json_timestamp(deadline_ms));
    }
    return store_change_tournament(call->db, tournament->id, changes, &call->why);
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

static bool read_seeding(exchange *call, tournament_record *tournament) {
    const char *slug = NULL;
    if (!json_read_text(call->json, "ladder", &slug, &call->why) ||
        (slug != NULL && !exchange_find_named_ladder(call, slug))) {
        return false;
    }
    const char *seeding = SEEDING_NAMES[slug == NULL ? SEEDING_ENTRY : SEEDING_LADDER];
    if (!json_read_choice(call->json, "seeding", SEEDING_NAMES, &seeding, &call->why)) {
        return false;
    }
    tournament->seeding = (seeding_kind)text_index(seeding, SEEDING_NAMES);
    tournament->ladder_id = call->ladder.id;
    return (tournament->seeding == SEEDING_LADDER) == (slug != NULL) ||
           FAIL(&call->why, FAILURE_INVALID, "the field ladder goes with the seeding \"ladder\"");
}

bool handle_add_tournament(exchange *call) {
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
    if (!json_check_fields(call->json, FIELDS, &call->why) ||
        !json_read_slug(call->json, "slug", &slug, &call->why) ||
        !read_format(call->json, &tournament, &call->why) || !read_seeding(call, &tournament)) {
        return false;
    }
    snprintf(tournament.slug, sizeof tournament.slug, "%s", slug);
    call->location = text_format(API_PREFIX "/tournaments/%s", slug);
    return store_add_tournament(call->db, &tournament, &call->why) &&
           apply_changes(call, &tournament) && answer_tournament(call, MHD_HTTP_CREATED, slug);
}

static json_t *read_tournaments(exchange *call, store_page page) {
    return store_list_tournaments(call->db, NULL, page, &call->why);
}

bool handle_list_tournaments(exchange *call) {
    return listing_answer(call, read_tournaments, NULL);
}

bool handle_get_tournament(exchange *call) {
    return answer_tournament(call, MHD_HTTP_OK, call->word);
}

bool handle_change_tournament(exchange *call) {
    static const char *const FIELDS[] = {CHANGEABLE_FIELDS, NULL};
    tournament_record tournament;
    return store_get_tournament(call->db, call->word, &tournament, &call->why) &&
           json_check_fields(call->json, FIELDS, &call->why) && apply_changes(call, &tournament) &&
           handle_get_tournament(call);
}

bool handle_start_tournament(exchange *call) {
    tournament_record tournament;
    return tournaments_require_state(call, TOURNAMENT_ENTERING, &tournament) &&
           tournament_start(call->db, call->settings->views, &tournament, &call->why) &&
           handle_get_tournament(call);
}

bool handle_cancel_tournament(exchange *call) {
    tournament_record tournament;
    return store_get_tournament(call->db, call->word, &tournament, &call->why) &&
           (tournament.state != TOURNAMENT_FINISHED ||
            FAIL(&call->why, FAILURE_CONFLICT, "%s has already finished", tournament.slug)) &&
           (tournament.state == TOURNAMENT_CANCELLED ||
            tournament_cancel(call->db, &tournament, &call->why)) &&
           handle_get_tournament(call);
}
