/* From the command line of `tankard play`, and any battle file that it names, to a match's plan. */
#pragma once

#include "archive/battle_file.h"
#include "cli/play_bots.h"
#include "cli/play_flags.h"
#include "play/match.h"

typedef struct {
    local_bots bots;
    battle_file battle;
    bool has_battle;
} play_cast;

/* Reads the operands, but builds nothing. Free the cast whatever the outcome. */
bool play_read_cast(const play_request *request, bot_sources *sources, play_cast *cast,
                    failure *why);
void play_free_cast(play_cast *cast);

/* The bots must have been built. The plan points into them. */
bool play_make_plan(const play_request *request, const play_cast *cast, match_plan *plan,
                    failure *why);

/* Chooses the rules, if none are named, and checks the plan's settings and entrants. */
bool play_settle_plan(match_plan *plan, failure *why);
