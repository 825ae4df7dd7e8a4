/* All the seats of a match, classic and native, taken through each step together. */
#pragma once

#include "hosts/yield_policy.h"
#include "play/native_seat.h"
#include "play/roster.h"
#include "play/seat.h"

typedef struct {
    const roster *list;
    host_supply *supply;
    int robot_count, native_count;
    robot_seat *robots;
    native_seat *natives;
    capacity_claim place;
    yield_policy turns;
    int round_turns, heavy_turns; /* those in which thinking side by side was worth a wake-up */
} seating;

/*
 * Starts every bot and readies it for the first round. Native bots say only now whether they are
 * droids, so this completes the roster's setup, and fills in the context's description.
 * Call seating_close() afterwards, whether or not it succeeds.
 */
bool seating_open(seating *seats, match_context *context, roster *list, host_supply *supply,
                  failure *why);
void seating_close(seating *seats);

/* Gives a host to each robot that needs one. Call it between rounds. */
bool seating_load_robots(seating *seats, failure *why);

bool seating_start_round(seating *seats, failure *why);
void seating_submit(seating *seats);
bool seating_await_stragglers(seating *seats, failure *why);
bool seating_collect(seating *seats, failure *why);

/* Call it once the bots have been told that a round has ended. */
bool seating_await_last_words(seating *seats, failure *why);

/*
 * After the match, updates an entrant's saved data. Where several of its robots have one class, and
 * so one directory, the first seat's counts.
 */
bool seating_save_data(seating *seats, int entrant, file_set *data, failure *why);

/* The CPU time of the bots' processes that are still there. */
int64_t seating_cpu_ns(const seating *seats);
