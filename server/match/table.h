/* What the seats of a match share. */
#pragma once

#include "match/budget.h"
#include "match/referee.h"
#include "match/round_log.h"
#include "replay/debug_track.h"

typedef struct {
    const referee *rules;
    void *game; /* NULL until everyone is seated */
    wire_game description;
    budget allowed;
    const atomic_bool *stop;
    int64_t began_ns;
    int time_limit_s; /* by the clock, for the whole match; 0 for none */
    int round;
    int turn;      /* of this round */
    int64_t turns; /* of the match */
    round_log log;
    debug_recorder sketches;

    /* This turn's, for native bots. It holds for robots too where an outside server will not wait,
     * and one slow robot would make the other seats late as well. */
    int64_t deadline_ns;
    bool robots_have_deadline;

    int skipped_turns[MAX_SEATS];  /* in this round */
    round_fault faults[MAX_SEATS]; /* likewise */
    match_outcome outcomes[MAX_SEATS];
    json_t *mail[MAX_SEATS]; /* native bots' team messages for the next tick: a list, or NULL */
} match_table;

/* Sets the deadline, as the seats are about to be prompted. */
void table_start_clock(match_table *table);

/* From outside, or by its time limit. */
bool table_is_stopped(const match_table *table, failure *why);

/* Notes the reason, and takes the seat's tank out of the round. */
void table_forfeit(match_table *table, int seat, match_outcome outcome, const char *reason);

/* Records what a bot in a debug match has drawn, as SVG, and the properties that it has set. */
void table_sketch(match_table *table, int seat, bytes drawing, bytes properties);
