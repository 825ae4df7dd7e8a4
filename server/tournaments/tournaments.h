/* Tournaments as they are stored. The bouts are not: see rating/bracket.h. */
#pragma once

#include "http/request.h"
#include "play/competition_rules.h"
#include "rating/bracket.h"

typedef enum { SEEDING_ENTRY, SEEDING_RANDOM, SEEDING_LADDER } seeding_kind;

typedef enum {
    TOURNAMENT_ENTERING,
    TOURNAMENT_RUNNING,
    TOURNAMENT_FINISHED,
    TOURNAMENT_CANCELLED
} tournament_state;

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

/* Lists that NULL ends, in the order of the enums. */
extern const char *const SEEDING_NAMES[];

/* Sets its id. A slug that is taken is a conflict. */
bool tournament_add(database *db, tournament_record *tournament, failure *why);

/*
 * Releases `changes`, which has some of the columns, already checked. A null deadline is dropped.
 */
bool tournament_change(database *db, int64_t id, json_t *changes, failure *why);

/*
 * Ends the time on trial of the entries whose trials have ended. One that failed gives way to the
 * version that it replaced; without one it is withdrawn, unless the entries are pinned.
 */
bool tournament_apply_trials(database *transaction, const tournament_record *tournament,
                             failure *why);

/* By seed, and then in the order of entry. */
json_t *tournament_list_entries(database *db, const tournament_record *tournament, failure *why);

bool tournament_get(database *db, const char *slug, tournament_record *found, failure *why);

/* It first holds the ladder that seeds it, since deleting that ladder changes the tournament. */
bool tournament_lock(database *transaction, const char *slug, tournament_record *found,
                     failure *why);

/* Locks the one whose slug is in the path. Any other state than the wanted one is a conflict. */
bool tournament_lock_in_state(http_request *req, tournament_state wanted, tournament_record *found);

/* Announces that something which belongs to it has changed. */
bool tournament_touch(database *transaction, const tournament_record *tournament, failure *why);
