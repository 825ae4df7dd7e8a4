#include "tournaments/entries.h"

#include "accounts/accounts.h"
#include "db/sql.h"
#include "http/lists.h"
#include "matches/matches.h"
#include "matches/orders.h"
#include "tournaments/corrections.h"
#include "tournaments/entries.sql.h"

static json_t *present_entries(http_request *req, const tournament_record *tournament) {
    json_t *entries = tournament_list_entries(req->db, tournament, &req->why);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        json_object_del(json_array_get(entries, i), "key");
    }
    return entries;
}

static bool answer_entry(http_request *req, const tournament_record *tournament, int64_t bot_id) {
    json_t *entries = present_entries(req, tournament);
    while (json_array_size(entries) > 0 &&
           json_integer_at(json_array_get(entries, 0), "bot_id") != bot_id) {
        json_array_remove(entries, 0);
    }
    return respond_json(req, MHD_HTTP_CREATED, list_first(req, entries, "entry"));
}

static bool handle_list_tournament_entries(http_request *req) {
    static const char *const COLUMNS[] = {"seed",  "bot_id",     "name",         "version",
                                          "owner", "entered_at", "display_name", NULL};
    tournament_record tournament;
    return tournament_requested(req, &tournament) &&
           respond_whole_list(req, present_entries(req, &tournament), COLUMNS);
}

static bool check_before_deadline(const tournament_record *tournament, failure *why) {
    return (tournament->state == TOURNAMENT_ENTERING && !tournament->is_past_deadline) ||
           FAIL(why, FAILURE_CONFLICT, "the entries of %s are pinned", tournament->slug);
}

static bool is_late(const tournament_record *tournament) {
    return tournament->late_permit_id != 0 && tournament->state != TOURNAMENT_CANCELLED;
}

static bool find_replaced(database *transaction, const tournament_record *tournament,
                          int64_t bot_id, entry_change *change, failure *why) {
    json_t *row = sql_take_object(
        SQL(transaction, why, SQL_FIND_REPLACED_ENTRY, sql_int(tournament->id), sql_int(bot_id),
            sql_bool(tournament->is_sealed), sql_id(tournament->entries_per_account)));
    *change = (entry_change){json_integer_at(row, "id"), json_integer_at(row, "bot_id")};
    bool good = row != NULL;
    json_decref(row);
    return good;
}

/* `seed` is 0 to keep any that the entry which it replaces had. */
static bool enter(database *transaction, tournament_record *tournament, const entry_request *entry,
                  int seed, failure *why) {
    entry_change change;
    int64_t count = 0;
    return entry_admit(transaction, entry, &tournament->terms, why) &&
           bot_check_playable(&entry->bot, why) &&
           tournament_apply_trials(transaction, tournament, why) &&
           find_replaced(transaction, tournament, entry->bot.id, &change, why) &&
           sql_take_int(SQL(transaction, why,
                            change.entry_id == 0 ? SQL_ADD_ENTRY : SQL_REPLACE_ENTRY,
                            sql_int(change.entry_id == 0 ? tournament->id : change.entry_id),
                            sql_int(entry->bot.id), sql_id(seed),
                            sql_bool(entry_is_on_trial(entry)), sql_bool(is_late(tournament))),
                        "id", &change.entry_id) &&
           sql_take_int(SQL(transaction, why, SQL_NOTE_HAND_IN, sql_int(tournament->id),
                            sql_int(entry->bot.id)),
                        "count", &count) &&
           (count <= BRACKET_MAX_ENTRANTS ||
            FAIL(why, FAILURE_CONFLICT, "%s is full, with %d entries", tournament->slug,
                 BRACKET_MAX_ENTRANTS)) &&
           (is_late(tournament) ? correction_use_permit(transaction, tournament, change, why)
                                : tournament_touch(transaction, tournament, why));
}

static bool handle_enter_tournament(http_request *req) {
    static const char *const FIELDS[] = {ENTRY_FIELDS, "seed", NULL};
    tournament_record tournament;
    entry_request entry;
    int seed = 0;
    if (!tournament_requested(req, &tournament) ||
        !(is_late(&tournament) || check_before_deadline(&tournament, &req->why)) ||
        !json_check_fields(req->json, FIELDS, &req->why) ||
        !json_read_range(req->json, "seed", 1, INT32_MAX, &seed, &req->why)) {
        return false;
    }
    policy_facts place = {.is_open = tournament.open || is_late(&tournament),
                          .organiser_id = tournament.organiser_id};
    bool good =
        (seed == 0 || tournament.is_run_by_reader ||
         FAIL(&req->why, FAILURE_FORBIDDEN, "only the organiser or an admin sets a seed")) &&
        entry_request_read(req, place, &entry);
    entry.is_sealed = tournament.is_sealed;
    return good && enter(req->db, &tournament, &entry, seed, &req->why) &&
           answer_entry(req, &tournament, entry.bot.id);
}

/* It goes by the entry, since the organiser cannot see a sealed bot. */
static bool handle_withdraw(http_request *req) {
    tournament_record tournament;
    int64_t owner_id = 0;
    return tournament_requested(req, &tournament) &&
           sql_take_int(SQL(req->db, &req->why, SQL_FIND_ENTRY_OWNER, sql_int(tournament.id),
                            sql_int(req->ids[0])),
                        "owner_id", &owner_id) &&
           (owner_id != 0 || FAIL(&req->why, FAILURE_NOT_FOUND, "bot %lld has not entered %s",
                                  (long long)req->ids[0], tournament.slug)) &&
           request_authorize(req, (policy_facts){.owner_id = owner_id,
                                                 .organiser_id = tournament.organiser_id}) &&
           check_before_deadline(&tournament, &req->why) &&
           sql_done(SQL(req->db, &req->why, SQL_WITHDRAW, sql_int(tournament.id),
                        sql_int(req->ids[0]), sql_int(owner_id))) &&
           tournament_touch(req->db, &tournament, &req->why) && respond_nothing(req);
}

/* Whoever may see the tournament may play these bots, though not see them. */
static bool find_reference(http_request *req, const tournament_record *tournament,
                           resolved_bot *found) {
    int64_t id = 0;
    if (!json_read_int64(req->json, "reference", &id, &req->why) ||
        !sql_take_int(
            SQL(req->db, &req->why, SQL_FIND_REFERENCE_BOT, sql_int(tournament->id), sql_id(id)),
            "id", &id)) {
        return false;
    }
    json_t *field = json_integer(id);
    bool good = (id != 0 || FAIL(&req->why, FAILURE_INVALID,
                                 "reference must be the id of one of the reference_bots of %s",
                                 tournament->slug)) &&
                resolved_bot_find(req->db, &FIRST_ADMIN, field, &tournament->terms.settings, found,
                                  &req->why);
    json_decref(field);
    return good;
}

static bool handle_practice(http_request *req) {
    static const char *const FIELDS[] = {"bot", "reference", "debug", NULL};
    tournament_record tournament;
    bot_record own;
    resolved_bot bots[2];
    const json_t *field = json_field(req->json, "bot");
    if (!quota_check_matches(req, 1) ||
        !tournament_get(req->db, &req->who, req->word, &tournament, &req->why) ||
        !json_check_fields(req->json, FIELDS, &req->why) ||
        !bot_resolve(req->db, &req->who, field, &own, &req->why) ||
        !request_authorize(req, (policy_facts){.owner_id = own.owner_id}) ||
        !resolved_bot_find(req->db, &req->who, field, &tournament.terms.settings, &bots[0],
                           &req->why) ||
        !find_reference(req, &tournament, &bots[1])) {
        return false;
    }
    match_order order = {tournament.terms.settings, .owner_id = req->who.account_id,
                         .is_private = true};
    match_settle_rules(&order.settings, resolved_bots_are_classic(bots, 2));
    fixture match = {
        .entrant_count = 2, .bot_ids = {bots[0].id, bots[1].id}, .seed = match_secret_seed()};
    int64_t id = 0;
    return json_read_bool(req->json, "debug", &order.settings.debug, &req->why) &&
           resolved_bots_check(bots, 2, &order.settings, &req->why) &&
           match_queue_one(req->db, &FIRST_ADMIN, &order, &match, &id, &req->why) &&
           match_respond_queued(req, id);
}

// clang-format off
const route TOURNAMENT_ENTRY_ROUTES[] = {
    {"POST",   API_PREFIX "/tournaments/*/entries",   handle_enter_tournament, ACTION_ENTER_BOT,
     .body = BODY_JSON},
    {"GET",    API_PREFIX "/tournaments/*/entries",   handle_list_tournament_entries, ACTION_READ,
     .parameters = {TABLE_PARAMETERS}},
    {"DELETE", API_PREFIX "/tournaments/*/entries/#", handle_withdraw,
     .action = ACTION_WITHDRAW_ENTRY},
    {"POST",   API_PREFIX "/tournaments/*/practice",  handle_practice, ACTION_PRACTISE,
     .body = BODY_JSON},
    {0},
};
// clang-format on
