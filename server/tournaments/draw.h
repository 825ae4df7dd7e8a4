/*
 * A tournament as it stands: its entries, its matches and its corrections, put through its bracket.
 * A match belongs to a meeting of certain bots, and not to a bout's number. So when a correction
 * changes who meets, the matches that no longer fit are passed over, and count again if it is
 * undone.
 */
#pragma once

#include "base/failure.h"
#include "base/json.h"
#include "db/database.h"
#include "matches/scores.h"
#include "rating/bracket.h"
#include "tournaments/tournaments.h"

typedef struct {
    int meeting;       /* which bout of just these bots it is, from 1; 0 until they are known */
    json_t *match_ids; /* those that count, or will; NULL for none */
    int in_hand;       /* how many of them are queued or running */
    int failed;        /* how many others have failed */
} bout_matches;

typedef struct {
    json_t *entries; /* by seed */
    int64_t bot_ids[BRACKET_MAX_ENTRANTS];
    score_sheet sheet;
    bool *is_used;         /* like the sheet's matches: whether some bout has it */
    int shown_bouts;       /* the later ones are as if nothing had been played */
    bracket tree;          /* without bouts until it has started */
    bout_matches *matches; /* like the bouts */
} draw;

/* Nothing of the bouts after the first `shown_bouts` goes into it. Free it in any case. */
bool draw_load(database *db, const tournament_record *tournament, int shown_bouts, draw *loaded,
               failure *why);
void draw_free(draw *loaded);

/* -1 if the bot has no entry. */
int draw_entrant_of(const draw *loaded, int64_t bot_id);

/* The bots that play in a bout. Returns how many. */
int draw_bots_of(const draw *loaded, size_t index, int64_t *bot_ids);

/* What a correction stores to find a bout again, as a new string. */
char *draw_name_meeting(const draw *loaded, size_t index);

/* New values, in the API's shapes. */
json_t *draw_bout_json(const draw *loaded, size_t index);
json_t *draw_standings_json(const draw *loaded);
