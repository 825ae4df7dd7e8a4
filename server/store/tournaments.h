/* Tournaments and their entries. The bouts are not stored: see rating/bracket.h. */
#pragma once

#include "play/competition_rules.h"
#include "rating/bracket.h"
#include "store/store.h"

typedef enum { SEEDING_ENTRY, SEEDING_RANDOM, SEEDING_LADDER } seeding_kind;

typedef enum {
    TOURNAMENT_ENTERING,
    TOURNAMENT_RUNNING,
    TOURNAMENT_FINISHED,
    TOURNAMENT_CANCELLED
} tournament_state;

/* Lists that NULL ends, in the order of the enums. */
extern const char *const SEEDING_NAMES[];
extern const char *const TOURNAMENT_STATE_NAMES[];

typedef struct {
    int64_t id;
    char slug[SLUG_MAX_BYTES + 1];
    bracket_format format;
    competition_rules terms;
    int matches_per_bout;
    seeding_kind seeding;
    int64_t ladder_id; /* whose standings seed it, or 0 */
    bool open;
    tournament_state state;
    bool is_past_deadline;
} tournament_record;

/* Given a transaction, it locks the tournament. */
bool store_get_tournament(store *db, const char *slug, tournament_record *found, failure *why);

/* Newest first; only that one if the slug is not NULL. */
json_t *store_list_tournaments(store *db, const char *slug, store_page page, failure *why);

/* The slugs of those that are running, or should be, or that have an entry on trial. */
json_t *store_list_live_tournaments(store *db, failure *why);

/* Sets its id. A slug that is taken is a conflict. */
bool store_add_tournament(store *db, tournament_record *tournament, failure *why);

/* Releases `changes`, which has some of the columns, already checked. A null deadline is dropped.
 */
bool store_change_tournament(store *db, int64_t id, json_t *changes, failure *why);

/* It takes the place of another version of the bot. `seed` is 0 to keep any that one had. */
bool store_enter_tournament(store *transaction, const tournament_record *tournament, int64_t bot_id,
                            int seed, bool on_trial, failure *why);
bool store_withdraw(store *transaction, const tournament_record *tournament, int64_t bot_id,
                    failure *why);

/*
 * Ends the time on trial of the entries whose trials have ended. One that failed gives way to the
 * version that it replaced; without one it is withdrawn, unless the entries are pinned.
 */
bool store_apply_tournament_trials(store *transaction, const tournament_record *tournament,
                                   failure *why);

/* Whether an entry may yet give way to the version that it replaced. */
bool store_has_fallback(store *db, const tournament_record *tournament, bool *has, failure *why);

/* By seed, and then in the order of entry. */
json_t *store_list_tournament_entries(store *db, const tournament_record *tournament, failure *why);

/* Releases `bot_ids`, which lists every entry, the top seed first. */
bool store_seed_tournament(store *transaction, const tournament_record *tournament, json_t *bot_ids,
                           failure *why);

/* A list of {bout, winner_id}. */
json_t *store_list_walkovers(store *db, const tournament_record *tournament, failure *why);
bool store_add_walkover(store *transaction, const tournament_record *tournament, int bout_number,
                        int64_t winner_id, failure *why);

/* Where it named none, gives it the rules that its entries were written for. */
bool store_settle_tournament_rules(store *transaction, tournament_record *tournament, failure *why);
