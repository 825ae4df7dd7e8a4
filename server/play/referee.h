/* A rule set as the match loop sees it: something that takes orders and fills inboxes. */
#pragma once

#include <stdatomic.h>

#include "engine/robot.h"
#include "engine/royale/royale.h"
#include "wire/messages.h"

/* All of it outlasts the game. The built-in engines need only the setup. */
typedef struct {
    const game_setup *setup;
    const wire_game *description;
    const atomic_bool *stop; /* may be NULL */
    void *venue;             /* the match_plan's */
} referee_brief;

/* The calls mean what their namesakes in engine/classic/classic.h do. */
typedef struct {
    bool has_sentries;
    int max_skipped_turns; /* in a row, before a robot is out of the round; 0 for no limit */

    void *(*create)(const referee_brief *brief);
    void (*destroy)(void *game);
    void (*start_round)(void *game);
    void (*set_orders)(void *game, int seat, const robot_orders *orders);
    void (*set_intent)(void *game, int seat, const royale_intent *intent); /* not under classic */
    void (*play_turn)(void *game);
    robot_inbox *(*inbox)(void *game, int seat);
    const frame *(*frame)(const void *game);
    bool (*round_is_over)(const void *game);
    void (*drain)(void *game, int seat);
    void (*eliminate)(void *game, int seat);
    score (*round_score)(const void *game, int seat);
    score_card (*score_card)(const score *points);

    /* Only for games on outside servers, which can fail, and which do not wait for slow bots. */
    bool (*is_sound)(const void *game, failure *why);
    bool (*turn_was_missed)(const void *game); /* then the orders in force are still unused */
    void (*relay_console)(void *game, int seat, bytes text); /* may be NULL even then */
} referee;

extern const referee CLASSIC_REFEREE;
extern const referee ROYALE_REFEREE;
