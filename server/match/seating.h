/* All the seats of a match, classic and native, taken through each step together. */
#pragma once

#include "match/native_seat.h"
#include "match/roster.h"
#include "match/seat.h"
#include "pool/pace.h"

typedef struct {
    const roster *list;
    host_pool *pool;
    int robot_count, native_count;
    robot_seat *robots;
    native_seat *natives;
    berth place;
    pace turns;
} seating;

/*
 * Starts every bot and readies it for the first round. Native bots say only now whether they are
 * droids, so this completes the roster's setup, and fills in the table's description.
 * Call seating_close() afterwards, whether or not it succeeds.
 */
bool seating_open(seating *seats, match_table *table, roster *list, host_pool *pool, failure *why);
void seating_close(seating *seats);

/* Gives a host to each robot that needs one. Call it between rounds. */
bool seating_load_robots(seating *seats, failure *why);

bool seating_start_round(seating *seats, failure *why);
void seating_submit(seating *seats);
bool seating_await_stragglers(seating *seats, failure *why);
bool seating_collect(seating *seats, failure *why);
