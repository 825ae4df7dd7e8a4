/*
 * One classic robot in a match: its host, its lateness, and whether it has forfeited.
 *
 * Each turn is seat_collect(), seat_submit(), the referee's turn, then seat_prompt(). The match
 * prompts every seat before it collects from any, so robots think side by side. Functions return
 * false only for our own failure; what a robot does wrong becomes the seat's outcome.
 */
#pragma once

#include "hosts/hosts.h"
#include "hosts/replies.h"
#include "hosts/requests.h"
#include "play/match_context.h"
#include "play/watchdog.h"

typedef enum {
    SEAT_LOADING,  /* its robot is not yet loaded */
    SEAT_RESTING,  /* out of this round, or between rounds */
    SEAT_THINKING, /* it owes us a reply */
    SEAT_HOLDING,  /* it has given orders, which may not be due yet */
    SEAT_PLAYED,   /* its orders are with the referee */
    SEAT_HUNG,     /* its tank stands out this round; its host may be gone */
    SEAT_VACANT,   /* it has forfeited, and its host is gone */
} seat_phase;

typedef struct {
    match_context *context;
    int index;
    seat_phase phase;
    watchdog dog; /* owns the host */
    robot_status last_status;
    robot_reply reply;
    int64_t declared_ns; /* the CPU time of that reply, by the peer's own count */
    int64_t turns_late;  /* how long the orders are to be held... */
    int turns_held;      /* ...and have been */
    int turns_missed;    /* while it thinks on past the context's deadline */
    bool knows_result;
} robot_seat;

void seat_init(robot_seat *seat, match_context *context, int index);

/* True at first, and after a hang in which the robot's thread could not be stopped. */
bool seat_needs_host(const robot_seat *seat);

/* The three steps that meet that need. Each is done for all such seats before the next. */
bool seat_take_host(robot_seat *seat, host_supply *supply, failure *why);
bool seat_brief(robot_seat *seat, const briefing *brief, failure *why);
bool seat_collect_load(robot_seat *seat, failure *why);

/* As for host_place(). */
void seat_place(robot_seat *seat, int core, bool yields);

void seat_start_round(robot_seat *seat);
bool seat_collect(robot_seat *seat, failure *why);
void seat_submit(robot_seat *seat);

/* After the referee's turn, waits for a robot that is past its deadline, if it is out of the round.
 */
bool seat_await_straggler(robot_seat *seat, failure *why);

/* Whether the next prompt will tell the robot that the round is decided. */
bool seat_has_verdict_waiting(const robot_seat *seat);

/* `standing` goes with that news in the last round, and is otherwise NULL. */
void seat_prompt(robot_seat *seat, const final_standing *standing);

/* Tells the result to a robot that has not yet heard it. */
bool seat_end_match(robot_seat *seat, const final_standing *standing, failure *why);

/* After that, puts the robot's directory into its bot's saved data, unless it is lost or unfit. */
bool seat_save_data(robot_seat *seat, const char *class_name, file_set *data, failure *why);

/* Takes a seat that was never opened, if it is all zeros. */
void seat_close(robot_seat *seat);
