#include "tournaments/entries.h"

#include "bots/bots.h"
#include "db/sql.h"
#include "http/lists.h"
#include "rating/bracket.h"
#include "tournaments/entries.sql.h"
#include "tournaments/tournaments.h"

static bool answer_entry(http_request *req, const tournament_record *tournament, int64_t bot_id) {
    json_t *entries = tournament_list_entries(req->db, tournament, &req->why);
    while (json_array_size(entries) > 0 &&
           json_integer_at(json_array_get(entries, 0), "bot_id") != bot_id) {
        json_array_remove(entries, 0);
    }
    return respond_json(req, MHD_HTTP_CREATED, list_first(req, entries, "entry"));
}

static bool handle_list_tournament_entries(http_request *req) {
    static const char *const COLUMNS[] = {"seed",  "bot_id",     "name", "version",
                                          "owner", "entered_at", NULL};
    tournament_record tournament;
    return tournament_get(req->db, req->word, &tournament, &req->why) &&
           respond_whole_list(req, tournament_list_entries(req->db, &tournament, &req->why),
                              COLUMNS);
}

static bool check_before_deadline(const tournament_record *tournament, failure *why) {
    return (tournament->state == TOURNAMENT_ENTERING && !tournament->is_past_deadline) ||
           FAIL(why, FAILURE_CONFLICT, "the entries of %s are pinned", tournament->slug);
}

/* It takes the place of another version of the bot. `seed` is 0 to keep any that one had. */
static bool enter(database *transaction, const tournament_record *tournament,
                  const entry_request *entry, int seed, failure *why) {
    int64_t count = 0;
    int limit = bracket_max_entrants(tournament->format);
    return entry_admit(transaction, entry, &tournament->terms, why) &&
           bot_check_playable(&entry->bot, why) &&
           tournament_apply_trials(transaction, tournament, why) &&
           sql_done(SQL(transaction, why, SQL_PUT_ENTRY, sql_int(tournament->id),
                        sql_int(entry->bot.id), sql_id(seed),
                        sql_bool(entry_is_on_trial(entry)))) &&
           sql_take_int(SQL(transaction, why, SQL_COUNT_ENTRIES, sql_int(tournament->id)), "count",
                        &count) &&
           (count <= limit ||
            FAIL(why, FAILURE_CONFLICT, "%s is full, with %d entries", tournament->slug, limit)) &&
           tournament_touch(transaction, tournament, why);
}

static bool handle_enter_tournament(http_request *req) {
    static const char *const FIELDS[] = {ENTRY_FIELDS, "seed", NULL};
    tournament_record tournament;
    entry_request entry;
    int seed = 0;
    return tournament_lock(req->db, req->word, &tournament, &req->why) &&
           check_before_deadline(&tournament, &req->why) &&
           json_check_fields(req->json, FIELDS, &req->why) &&
           json_read_range(req->json, "seed", 1, INT32_MAX, &seed, &req->why) &&
           (seed == 0 || policy_check_admin(&req->who, "sets a seed", &req->why)) &&
           entry_request_read(req, tournament.open, &entry) &&
           enter(req->db, &tournament, &entry, seed, &req->why) &&
           answer_entry(req, &tournament, entry.bot.id);
}

static bool handle_withdraw(http_request *req) {
    tournament_record tournament;
    bot_record bot;
    bool found = false;
    return tournament_lock(req->db, req->word, &tournament, &req->why) &&
           bot_lock_and_authorize(req, &bot) && check_before_deadline(&tournament, &req->why) &&
           sql_take_any(
               SQL(req->db, &req->why, SQL_WITHDRAW, sql_int(tournament.id), sql_int(bot.id)),
               &found) &&
           (found || FAIL(&req->why, FAILURE_NOT_FOUND, "bot %lld has not entered %s",
                          (long long)bot.id, tournament.slug)) &&
           tournament_touch(req->db, &tournament, &req->why) && respond_nothing(req);
}

// clang-format off
const route TOURNAMENT_ENTRY_ROUTES[] = {
    {"POST",   API_PREFIX "/tournaments/*/entries",   handle_enter_tournament, ACTION_ENTER_BOT,
     .body = BODY_JSON},
    {"GET",    API_PREFIX "/tournaments/*/entries",   handle_list_tournament_entries, ACTION_READ,
     .parameters = {TABLE_PARAMETERS}},
    {"DELETE", API_PREFIX "/tournaments/*/entries/#", handle_withdraw, .action = ACTION_CHANGE_BOT},
    {0},
};
// clang-format on
