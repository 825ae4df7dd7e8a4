/* Drawing a melee's heats, so that each entrant meets all the others about equally often. */
#pragma once

/*
 * Returns a new array: for each round in turn, an order of all the entrants, in which place p is in
 * heat p % heat_count. Stored matches rest on this draw, so it must never change.
 */
int *heats_draw(int entrant_count, int heat_count, int round_count);
