/* Tournaments as they are stored. The bouts are not: see rating/bracket.h. */
#pragma once

#include "http/routes.h"
#include "play/competition_rules.h"
#include "rating/bracket.h"

typedef enum { SEEDING_ENTRY, SEEDING_RANDOM, SEEDING_LADDER } seeding_kind;

typedef enum {
    TOURNAMENT_ENTERING,
    TOURNAMENT_RUNNING,
    TOURNAMENT_FINISHED,
    TOURNAMENT_CANCELLED
} tournament_state;

enum { ALL_BOUTS = INT32_MAX };

typedef struct {
    int64_t id, organiser_id;
    char slug[SLUG_MAX_BYTES + 1];
    bracket_shape shape;
    competition_rules terms;
    seeding_kind seeding;
    int64_t ladder_id; /* whose standings seed it, or 0 */
    bool open, is_sealed, is_rehearsal;
    int entries_per_account; /* 0 for any number */
    bool is_live;            /* it is not revealed by hand */
    int revealed_bouts;      /* the first so many, or ALL_BOUTS */
    tournament_state state;
    bool is_past_deadline;

    /* Of whoever read it. */
    bool is_run_by_reader, shows_names;
    int64_t late_permit_id; /* the correction that lets them hand in late, or 0 */
} tournament_record;

/* Lists that NULL ends, in the order of the enums. */
extern const char *const SEEDING_NAMES[];
extern const char *const TOURNAMENT_STATE_NAMES[];

/* Releases `changes`, which has some of the columns, already checked. Its audience hears of it. */
bool tournament_change(database *db, int64_t id, json_t *changes, failure *why);

/* Announces that something which belongs to it has changed. */
bool tournament_touch(database *transaction, const tournament_record *tournament, failure *why);

/* It is finished if it has a winner, and otherwise running. That is secret until all is revealed.
 */
bool tournament_note_progress(database *transaction, const tournament_record *tournament,
                              int64_t winner_id, failure *why);

/*
 * Ends the time on trial of the entries whose trials have ended. One that failed gives way to the
 * version that it replaced; without one it is withdrawn, unless the entries are pinned.
 */
bool tournament_apply_trials(database *transaction, const tournament_record *tournament,
                             failure *why);

/* By seed, and then in the order of entry. Beside its public fields, each has its own `key`. */
json_t *tournament_list_entries(database *db, const tournament_record *tournament, failure *why);

/* One that is hidden from the reader is not found. */
bool tournament_get(database *db, const caller *reader, const char *slug, tournament_record *found,
                    failure *why);

/* It first holds the ladder that seeds it, since deleting that ladder changes the tournament. */
bool tournament_lock(database *transaction, const caller *reader, const char *slug,
                     tournament_record *found, failure *why);

/* The one whose slug is in the path. A write has it locked. */
bool tournament_requested(http_request *req, tournament_record *found);

/* The same, for its organiser's routes. */
bool tournament_authorize(http_request *req, tournament_record *found);

/* Any other state is a conflict. It may be secret, so this is only for the organiser. */
bool tournament_check_state(const tournament_record *tournament, tournament_state wanted,
                            failure *why);

/* Answers with the tournament as the caller may see it. */
bool tournament_answer(http_request *req, int status, const char *slug);

/* Newest first; only that one if the slug is not NULL. */
json_t *tournaments_list(http_request *req, const char *slug, db_page page);
