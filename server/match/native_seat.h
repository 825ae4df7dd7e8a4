/*
 * One native bot in a match, hosted or remote: we are its Tank Royale server.
 *
 * The steps are those of a robot_seat, and likewise return false only for our own failure.
 * native_arrival.c has those before the first round and after the last.
 */
#pragma once

#include "match/table.h"
#include "pool/pool.h"
#include "wire/link.h"

/* Starts as all zeros, but for the first two members. */
typedef struct {
    match_table *table;
    int index;

    native_host *host; /* NULL for a remote bot, whose link is only borrowed */
    wire_link *link;   /* NULL once it has forfeited */
    bool is_droid;
    bool is_in_game; /* it has been told of a start, but not of an end */

    bool owes_intent, has_intent;
    royale_intent intent;
    json_t *team_messages; /* those of the intent, or NULL */
    int silent_turns;      /* in a row */
} native_seat;

/* `remote_link` is NULL for a hosted bot. */
bool native_seat_open(native_seat *seat, const package_member *bot, wire_link *remote_link,
                      host_pool *pool, failure *why);
bool native_seat_greet(native_seat *seat, failure *why);
bool native_seat_start_game(native_seat *seat, failure *why);

void native_seat_start_round(native_seat *seat);
void native_seat_prompt(native_seat *seat);
bool native_seat_collect(native_seat *seat, failure *why);
void native_seat_submit(native_seat *seat);

/* Takes its points so far. After the last round this also ends the game. */
void native_seat_end_round(native_seat *seat, const score_card *card, int rank);

void native_seat_close(native_seat *seat);

/* For the two files' own use. Forfeits a seat whose link has closed or whose CPU time is up. */
bool native_seat_check(native_seat *seat, failure *why);
void native_seat_forfeit(native_seat *seat, match_outcome outcome, const char *reason);
