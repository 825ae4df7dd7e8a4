/*
 * One native bot in a match, hosted or remote: we are its Tank Royale server.
 *
 * The steps are those of a robot_seat, and likewise return false only for our own failure.
 * native_arrival.c has those before the first round and after the last.
 */
#pragma once

#include "hosts/hosts.h"
#include "play/match_context.h"
#include "play/native_console.h"
#include "wire/greeter.h"
#include "wire/link.h"

/* Starts as all zeros, but for the first two members. */
typedef struct {
    match_context *context;
    int index;

    native_host *host; /* NULL for a remote bot, whose link is only borrowed */
    greeter *greeter;  /* until a hosted bot has connected */
    wire_link *link;   /* NULL until then, and once it has forfeited */
    stopwatch watch;   /* on a hosted bot, since it was last asked for something */
    native_console console;
    bool is_droid;
    bool is_in_game; /* it has been told of a start, but not of an end */
    bool is_ready;

    bool owes_intent, has_intent, is_late;
    native_allowance allowance; /* a hosted bot's */
    int message_count;          /* in this turn */
    royale_intent intent;
    json_t *team_messages; /* those of the intent, or NULL */
    int silent_turns;      /* in a row */
} native_seat;

/* `remote_link` is NULL for a hosted bot. */
bool native_seat_open(native_seat *seat, const package_member *bot, native_team team,
                      wire_link *remote_link, host_supply *supply, failure *why);
void native_seat_start_game(native_seat *seat);

void native_seat_start_round(native_seat *seat);
void native_seat_prompt(native_seat *seat);

/*
 * The waits: for a bot's connection, for its BotReady, and for its intent. So that all seats can be
 * waited for together, each call takes `slice_ns` at most, and sets *is_awaited if another is due.
 */
typedef bool native_wait(native_seat *seat, int64_t slice_ns, bool *is_awaited, failure *why);
native_wait native_seat_await_arrival, native_seat_await_ready, native_seat_await_intent;

void native_seat_submit(native_seat *seat);

/* Takes its points so far. After the last round this also ends the game. */
void native_seat_end_round(native_seat *seat, const score_card *card, int rank);

/* Follows that. Waits until a hosted bot has gone quiet, and logs what it printed at the end. */
native_wait native_seat_await_last_words;

void native_seat_close(native_seat *seat);

/* When a bot that goes by the clock must have answered. */
int64_t native_seat_deadline_ns(const native_seat *seat);

/* For the two files' own use. Forfeits a seat whose link has closed or whose CPU time is up. */
bool native_seat_check(native_seat *seat, failure *why);
void native_seat_forfeit(native_seat *seat, match_outcome outcome, const char *reason);
