/* The bots of `tankard play` that their authors start themselves, in any language. */
#pragma once

#include "cli/play_bots.h"
#include "play/match.h"

/* Whether the operand asks for one. */
bool play_remote_is_meant(const char *operand);

/* Adds a bot that stands for it until it connects. */
void play_remote_add(local_bots *bots);

/*
 * Says how to connect, and waits for each such bot among `bots`, which are the plan's entrants.
 * They get their names, and the plan their links. Call play_remote_close() afterwards in any case.
 */
bool play_remote_await(local_bots *bots, match_plan *plan, failure *why);
void play_remote_close(match_plan *plan);
