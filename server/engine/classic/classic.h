/*
 * The `classic` rule set. Given the same seed and orders it plays the battle that classic Robocode
 * plays with -DRANDOMSEED. A game belongs to one thread, and does no I/O.
 */
#pragma once

#include "engine/frame.h"
#include "engine/robot.h"
#include "engine/score.h"
#include "engine/setup.h"

/* The upstream release whose rules these are. */
#define CLASSIC_RULES_VERSION "1.11.1"

typedef struct classic_game classic_game;

classic_game *classic_create(const game_setup *setup);
void classic_destroy(classic_game *game);

/* Begins the next round. The frame is then turn 0, and each inbox holds just that status. */
void classic_start_round(classic_game *game);

/*
 * The orders stay in force, with their remainders running down, until they are replaced. Their
 * shot and their messages are used once.
 */
void classic_set_orders(classic_game *game, int seat, const robot_orders *orders);

void classic_play_turn(classic_game *game);

/*
 * The game appends to an inbox and sets its status; the caller clears it after telling the robot.
 * A status whose fate is not ROBOT_PLAYING is the last that the robot is told in that round. The
 * status of one that is out by the deciding turn stays as of that turn, to go with the result.
 */
robot_inbox *classic_inbox(classic_game *game, int seat);

const frame *classic_frame(const classic_game *game);
bool classic_round_is_over(const classic_game *game);

/*
 * Penalties; both last until the round ends. A drained tank has no energy, gains none and is told
 * of no more events; orders set after the drain still move it. An eliminated one, if still alive,
 * is dead in the next frame. It loses its points for the round, unless that is already decided.
 */
void classic_drain(classic_game *game, int seat);
void classic_eliminate(classic_game *game, int seat);

/* A seat's points and placings in the round that has just ended. */
score classic_round_score(const classic_game *game, int seat);
