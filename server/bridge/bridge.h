/*
 * Lets one classic robot play under Tank Royale's rules: its orders become intents, and frames
 * become its status and events. It is told no more than a Tank Royale bot in its seat would be.
 *
 * Each turn, call bridge_next_intent() and then bridge_observe(). docs/bridge.md has the reasoning.
 */
#pragma once

#include "engine/robot.h"
#include "engine/royale/royale.h"

typedef struct bridge bridge;

bridge *bridge_create(const game_setup *setup, int seat);
void bridge_destroy(bridge *link);

/* Takes the round's turn 0. */
void bridge_start_round(bridge *link, const frame *start);

/* The orders stay in force until they are replaced. Their shot and their scan are used once. */
void bridge_set_orders(bridge *link, const robot_orders *orders);

royale_intent bridge_next_intent(bridge *link);

/* In place of bridge_next_intent(), when an outside server has played the turn without waiting. */
void bridge_miss_turn(bridge *link);

void bridge_observe(bridge *link, const frame *world, bool round_is_over);

/* The caller clears it after telling the robot. */
robot_inbox *bridge_inbox(bridge *link);
