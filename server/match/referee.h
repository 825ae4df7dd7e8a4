/* A rule set as the match loop sees it: something that takes orders and fills inboxes. */
#pragma once

#include "engine/robot.h"
#include "engine/score.h"
#include "engine/setup.h"

/* The calls mean what their namesakes in engine/classic/classic.h do. */
typedef struct {
    bool has_sentries;
    int max_skipped_turns; /* in a row, before a robot is out of the round; 0 for no limit */

    void *(*create)(const game_setup *setup);
    void (*destroy)(void *game);
    void (*start_round)(void *game);
    void (*set_orders)(void *game, int seat, const robot_orders *orders);
    void (*play_turn)(void *game);
    robot_inbox *(*inbox)(void *game, int seat);
    const frame *(*frame)(const void *game);
    bool (*round_is_over)(const void *game);
    void (*drain)(void *game, int seat);
    void (*eliminate)(void *game, int seat);
    score (*round_score)(const void *game, int seat);
    score_card (*score_card)(const score *points);
} referee;

extern const referee CLASSIC_REFEREE;
extern const referee ROYALE_REFEREE;
