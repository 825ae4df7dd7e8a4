/* What the seats of a match share. */
#pragma once

#include "play/budget.h"
#include "play/referee.h"
#include "play/round_log.h"
#include "play/script.h"
#include "recording/debug_track.h"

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
    match_script script;
    bool follows_script; /* which is then only borrowed; otherwise it is being written */

    /* This turn's, for native bots. It holds for robots too where an outside server will not wait,
     * and one slow robot would make the other seats late as well. */
    int64_t deadline_ns;
    bool robots_have_deadline;
    bool waits_for_debugger; /* as in the match_plan */

    int skipped_turns[MAX_SEATS];  /* in this round */
    round_fault faults[MAX_SEATS]; /* likewise */
    match_outcome outcomes[MAX_SEATS];
    json_t *mail[MAX_SEATS]; /* native bots' team messages for the next tick: a list, or NULL */
} match_context;

/* Sets the deadline, as the seats are about to be prompted. */
void match_start_clock(match_context *context);

/* From outside, or by its time limit. */
bool match_is_stopped(const match_context *context, failure *why);

/* Notes the reason, and takes the seat's tank out of the round. */
void match_forfeit(match_context *context, int seat, match_outcome outcome, const char *reason);

/* Records what a bot in a debug match has drawn, as SVG, and the properties that it has set. */
void match_sketch(match_context *context, int seat, bytes drawing, bytes properties);
