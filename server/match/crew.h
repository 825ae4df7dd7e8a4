/*
 * The classic robots of a tank-royale game, wherever it is played: their bridges, and their team
 * messages, which are too big for Tank Royale's own and so bypass it.
 */
#pragma once

#include "bridge/bridge.h"
#include "match/referee.h"

typedef struct {
    game_setup setup;
    bridge *bridges[MAX_SEATS];       /* NULL where a seat gives intents */
    robot_orders outgoing[MAX_SEATS]; /* kept for their messages, until the turn is played */
} crew;

void crew_init(crew *robots, const game_setup *setup);
void crew_free(crew *robots);

void crew_start_round(crew *robots, int seat, const frame *start);

/* Shows every bridge the frame, and then delivers the messages. */
void crew_observe(crew *robots, const frame *world, bool round_is_over);
void crew_deliver_messages(crew *robots);

/* These serve as a referee's, if its game begins with its crew. */
void crew_set_orders(void *game, int seat, const robot_orders *orders);
robot_inbox *crew_inbox(void *game, int seat);

/* All that can be done to a tank on an outside server, in place of draining or removing it. */
void crew_stand_still(void *game, int seat);

/* What an outside server's running totals say of the last round. */
score crew_score_between(const score_card *before, const score_card *after);
