/* The `tank-royale` rule set: the official server's behaviour, quirks included, but seeded. */
#pragma once

#include "engine/frame.h"
#include "engine/score.h"
#include "engine/setup.h"

/* The upstream release whose rules these are. */
#define ROYALE_RULES_VERSION "1.1.0"

/* Rates are in degrees per turn. Every number is finite. */
typedef struct {
    double target_speed, turn_rate, gun_turn_rate, radar_turn_rate, firepower;
    bool adjust_gun_for_body, adjust_radar_for_gun, adjust_radar_for_body;
    bool rescan, fire_assist;
    color colors[PART_COUNT]; /* COLOR_UNSET keeps a part's colour */
} royale_intent;

typedef struct royale_game royale_game;

royale_game *royale_create(const game_setup *setup);
void royale_destroy(royale_game *game);

/* From the next round on, replaces the processing order, which is otherwise drawn from the seed. */
void royale_set_processing_order(royale_game *game, const int *seats);

/* Begins the next round; the frame is then turn 0. */
void royale_start_round(royale_game *game);

/* The intent repeats each turn until it is replaced. One given before turn 1 is dropped. */
void royale_set_intent(royale_game *game, int seat, const royale_intent *intent);

void royale_play_turn(royale_game *game);
const frame *royale_frame(const royale_game *game);
bool royale_round_is_over(const royale_game *game);

/* Whether a round ends with tanks in this state, here or on an outside server. */
bool royale_is_decided(const game_setup *setup, const tank_state *tanks, size_t bullet_count);

/*
 * Penalties, which the official server does not have. Both last until the round ends.
 * From the next turn a drained tank has no energy and gains none. An eliminated one, if still
 * alive, dies on the next turn; either way it gets no points and no placing for the round.
 */
void royale_drain(royale_game *game, int seat);
void royale_eliminate(royale_game *game, int seat);

/* A seat's points and placing in the round that has just ended. */
score royale_round_score(const royale_game *game, int seat);

score_card royale_score_card(const score *points);
