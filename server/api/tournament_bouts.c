/* The routes for a tournament's entries, bouts and standings. */
#include "api/handlers.h"

#include "api/access.h"
#include "api/listing.h"
#include "api/mentions.h"
#include "league/draw.h"
#include "league/tournament_care.h"

static bool require_before_deadline(exchange *call, tournament_record *tournament) {
    return store_get_tournament(call->db, call->word, tournament, &call->why) &&
           ((tournament->state == TOURNAMENT_ENTERING && !tournament->is_past_deadline) ||
            FAIL(&call->why, FAILURE_CONFLICT, "the entries of %s are pinned", tournament->slug));
}

static bool answer_entry(exchange *call, const tournament_record *tournament, int64_t bot_id) {
    json_t *entries = store_list_tournament_entries(call->db, tournament, &call->why);
    while (json_array_size(entries) > 0 &&
           json_integer_at(json_array_get(entries, 0), "bot_id") != bot_id) {
        json_array_remove(entries, 0);
    }
    return exchange_answer_json(call, MHD_HTTP_CREATED, listing_first(call, entries, "entry"));
}

bool handle_enter_tournament(exchange *call) {
    static const char *const FIELDS[] = {ENTRY_FIELDS, "seed", NULL};
    tournament_record tournament;
    entry_request request;
    return require_before_deadline(call, &tournament) &&
           json_check_fields(call->json, FIELDS, &call->why) &&
           entries_read_request(call, &request) &&
           json_read_range(call->json, "seed", 1, INT32_MAX, &request.seed, &call->why) &&
           (request.seed == 0 || call->who.is_admin ||
            access_refuse(call, "only an admin sets a seed")) &&
           entering_tournament(call->db, &tournament, &request, &call->why) &&
           mention_check_playable(request.bot, &call->why) &&
           answer_entry(call, &tournament, request.bot->id);
}

bool handle_list_tournament_entries(exchange *call) {
    static const char *const COLUMNS[] = {"seed",  "bot_id",     "name", "version",
                                          "owner", "entered_at", NULL};
    tournament_record tournament;
    return store_get_tournament(call->db, call->word, &tournament, &call->why) &&
           listing_answer_whole(
               call, store_list_tournament_entries(call->db, &tournament, &call->why), COLUMNS);
}

bool handle_withdraw(exchange *call) {
    tournament_record tournament;
    return find_own_bot(call) && require_before_deadline(call, &tournament) &&
           store_withdraw(call->db, &tournament, call->ids[0], &call->why) &&
           exchange_answer_nothing(call);
}

static json_t *describe_draw(exchange *call, json_t *(*describe)(const draw *loaded)) {
    tournament_record tournament;
    draw loaded = {0};
    json_t *rows = store_get_tournament(call->db, call->word, &tournament, &call->why) &&
                           draw_load(call->db, &tournament, &loaded, &call->why)
                       ? describe(&loaded)
                       : NULL;
    draw_free(&loaded);
    return rows;
}

bool handle_list_bouts(exchange *call) {
    return listing_answer_whole(call, describe_draw(call, draw_bouts_json), NULL);
}

bool handle_tournament_standings(exchange *call) {
    static const char *const COLUMNS[] = {"place", "bot_id", "name",   "version", "seed", "wins",
                                          "draws", "losses", "points", "share",   NULL};
    return listing_answer_whole(call, describe_draw(call, draw_standings_json), COLUMNS);
}

bool handle_walkover(exchange *call) {
    static const char *const FIELDS[] = {"winner_id", NULL};
    tournament_record tournament;
    int64_t winner_id = 0;
    if (!tournaments_require_state(call, TOURNAMENT_RUNNING, &tournament) ||
        !json_check_fields(call->json, FIELDS, &call->why) ||
        !json_read_int64(call->json, "winner_id", &winner_id, &call->why) ||
        !tournament_award(call->db, &tournament, call->ids[0], winner_id, &call->why)) {
        return false;
    }
    json_t *bouts = describe_draw(call, draw_bouts_json);
    json_t *own = json_incref(json_array_get(bouts, (size_t)call->ids[0] - 1));
    json_decref(bouts);
    return exchange_answer_json(call, MHD_HTTP_OK, own);
}
