/* What the server tells a peer host. Each function builds one request and sends it. */
#pragma once

#include "archive/saved_data.h"
#include "engine/robot.h"
#include "engine/score.h"
#include "hosts/host.h"

/* One seat, as the robot being briefed may know it. */
typedef struct {
    const char *name;
    const char *class_name; /* "" for all but the robot and its teammates */
    bool teammate;          /* true of the robot itself, too */
    bool sentry;
} briefing_seat;

typedef struct {
    int seat, seat_count;
    briefing_seat seats[MAX_SEATS];
    bool in_team, debug;
    int rounds;
    battlefield_rules battlefield;
    uint64_t random_seed; /* 48 bits, which is all that Java's generator holds */
    const package_member *robot;
    file_set saved_data; /* borrowed */
} briefing;

/* What a BattleEndedEvent tells a robot about its own side. */
typedef struct {
    const char *name;
    int rank;
    score points;
} final_standing;

void request_calibration(host *peer);

/* Each is answered with a piece of the output, which is empty at its end. */
void request_compilation(host *peer, const package_file *files, size_t count);
void request_saved_data(host *peer);
void request_more_output(host *peer);

void request_load(host *peer, const briefing *brief);

/* Rounds count from 1. */
void request_round(host *peer, int round, const robot_inbox *inbox);

/* `standing` is NULL but on the turn that decides the last round. */
void request_turn(host *peer, const robot_inbox *inbox, const final_standing *standing);

/* For a robot that was out of the last round before it was decided. */
void request_match_end(host *peer, const robot_status *status, const final_standing *standing);
