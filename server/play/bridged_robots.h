/*
 * The classic robots of a tank-royale game, wherever it is played: their bridges, and their team
 * messages, which are too big for Tank Royale's own and so bypass it.
 */
#pragma once

#include "bridge/bridge.h"
#include "play/referee.h"

typedef struct {
    game_setup setup;
    bridge *bridges[MAX_SEATS];       /* NULL where a seat gives intents */
    robot_orders outgoing[MAX_SEATS]; /* kept for their messages, until the turn is played */
} bridged_robots;

void bridged_robots_init(bridged_robots *robots, const game_setup *setup);
void bridged_robots_free(bridged_robots *robots);

void bridged_robots_start_round(bridged_robots *robots, int seat, const frame *start);

/* Shows every bridge the frame, and then delivers the messages. */
void bridged_robots_observe(bridged_robots *robots, const frame *world, bool round_is_over);
void bridged_robots_deliver_messages(bridged_robots *robots);

/* These serve as a referee's, if its game begins with its bridged_robots. */
void bridged_robots_set_orders(void *game, int seat, const robot_orders *orders);
robot_inbox *bridged_robots_inbox(void *game, int seat);

/* All that can be done to a tank on an outside server, in place of draining or removing it. */
void bridged_robots_stand_still(void *game, int seat);

/* What an outside server's running totals say of the last round. */
score bridged_robots_score_between(const score_card *before, const score_card *after);
