/* What comes out of a match. */
#pragma once

#include "base/buffer.h"
#include "base/json.h"
#include "base/memory.h"
#include "engine/frame.h"
#include "engine/score.h"

/* Anything but OUTCOME_OK is a forfeit. A team has the outcome of its first member to forfeit. */
typedef enum {
    OUTCOME_OK,
    OUTCOME_CRASHED,  /* could not be loaded, left the JVM, or ran out of memory */
    OUTCOME_STALLED,  /* hung again and again, or used far more than its time */
    OUTCOME_VIOLATED, /* tampered with its host */
    OUTCOME_COUNT
} match_outcome;

const char *match_outcome_name(match_outcome outcome);

/* What cost a robot the rest of one round. */
typedef enum { FAULT_NONE, FAULT_THREW, FAULT_HUNG } round_fault;

/* One entrant's showing, in a round or in the whole match. */
typedef struct {
    int rank; /* from 1, by score with ties shared; forfeits come last */
    score_card card;
    int skipped_turns;
    match_outcome outcome;
} entrant_result;

/* What one seat printed during one turn. */
typedef struct {
    int seat;
    int turn;         /* 0 is before the first turn */
    bool from_server; /* our note about the robot, such as why it forfeited */
    bytes text;       /* valid UTF-8 without NULs */
} log_entry;

/* The public object, as a new reference. */
json_t *log_entry_json(const log_entry *entry, int round);

/* Gives entries that know only their sizes their texts, which stand one after another. */
void log_entries_point_at(log_entry *entries, size_t count, const uint8_t *texts);

typedef struct {
    int round, turns;
    int entrant_count;
    const entrant_result *entrants; /* this round alone */
    round_fault faults[MAX_SEATS];  /* by seat */
    size_t log_count;
    const log_entry *log; /* by turn */
    bytes debug_track;    /* see recording/debug_track.h; mostly empty */
} round_result;

/* A round that outlasts the call which reported it. It begins as all zeros, and must not move. */
typedef struct {
    round_result result; /* points into the rest */
    entrant_result entrants[MAX_SEATS];
    LIST(log_entry) log;
    buffer log_text, debug_track;
} round_copy;

/* Replaces what the copy held. */
void round_copy_set(round_copy *copy, const round_result *round);
void round_copy_free(round_copy *copy);

typedef struct {
    int64_t turns;
    int64_t cpu_ns;        /* of the bots' processes and of the engine */
    double turn_budget_ms; /* the budget that was in force, or TURN_BUDGET_OFF */
    int entrant_count;
    entrant_result entrants[MAX_SEATS];
} match_result;
