/*
 * What chance decided in a match beside the engine's seed: each robot's random numbers, and when it
 * was late. With its script and its saved data, a match of classic robots can be played again.
 */
#pragma once

#include "base/json.h"
#include "base/memory.h"
#include "play/settings.h"

enum { SCRIPT_MAX_DELAYS = 100000 };

/* The orders that answered one turn came so many turns late. */
typedef struct {
    int round, turn, seat;
    int64_t turns_late;
} script_delay;

typedef struct {
    uint64_t seeds[MAX_SEATS];
    LIST(script_delay) delays; /* in the order of their fields */
    bool is_cut_short;         /* there were too many to keep */
} match_script;

/* For a match that is played for the first time. */
match_script script_begin(const match_settings *settings);
void script_free(match_script *script);

void script_add_delay(match_script *script, script_delay delay);

/* 0 if those orders were in time. */
int64_t script_turns_late(const match_script *script, int round, int turn, int seat);

json_t *script_json(const match_script *script, int seat_count);
match_script script_read(const json_t *object);

/* The first place where a match that is played again differs. A round of 0 means nowhere so far. */
typedef struct {
    int round;
    int turn; /* 0 if only the rounds' results could be compared */
} parting;
