/* Making a game, starting its rounds, and what callers may change between turns. */
#include "engine/royale/state.h"

#include <assert.h>
#include <stdlib.h>

royale_game *royale_create(const game_setup *setup) {
    assert(setup->seat_count > 0 && setup->seat_count <= MAX_SEATS);
    royale_game *game = memory_new(1, sizeof *game);
    game->setup = *setup;
    game->random_state = setup->seed;
    game->frame = (frame){.tank_count = setup->seat_count, .tanks = game->frame_tanks};
    royale_draw_order(game);
    return game;
}

void royale_destroy(royale_game *game) {
    if (game != NULL) {
        free(game->bullets.items);
        free(game->frame_bullets.items);
        free(game->events.items);
        free(game);
    }
}

void royale_set_processing_order(royale_game *game, const int *seats) {
    for (int i = 0; i < game->order.count; i++) {
        assert(seats[i] >= 0 && seats[i] < game->order.count);
        game->order.seats[i] = (uint8_t)seats[i];
    }
}

static tank_state fresh_tank(start_position start, bool droid) {
    return (tank_state){
        .alive = true,
        .x = start.x,
        .y = start.y,
        .direction = start.direction,
        .gun_direction = start.direction,
        .radar_direction = start.direction,
        .energy = droid ? ROYALE_DROID_START_ENERGY : ROYALE_START_ENERGY,
        .gun_heat = ROYALE_START_GUN_HEAT,
    };
}

void royale_start_round(royale_game *game) {
    start_position starts[MAX_SEATS];
    royale_draw_starts(game, starts);
    for (int seat = 0; seat < game->setup.seat_count; seat++) {
        game->states[seat] = fresh_tank(starts[seat], game->setup.tanks[seat].traits.droid);
        game->tanks[seat] = (royale_tank){0};
        game->tallies[seat] = (royale_tally){0};
    }
    game->playing = game->order;
    game->bullets.count = 0;
    game->bullets_fired = 0;
    game->quiet_turns = 0;
    game->round_is_over = false;

    game->frame.round++;
    game->frame.turn = 0;
    game->events.count = 0;
    royale_publish_frame(game);
}

void royale_set_intent(royale_game *game, int seat, const royale_intent *intent) {
    if (game->frame.turn == 0) {
        return;
    }
    royale_intent *stored = &game->tanks[seat].intent;
    royale_intent merged = *intent;
    for (int part = 0; part < PART_COUNT; part++) {
        if (merged.colors[part] == COLOR_UNSET) {
            merged.colors[part] = stored->colors[part];
        }
    }
    *stored = merged;
}

const frame *royale_frame(const royale_game *game) {
    return &game->frame;
}

bool royale_round_is_over(const royale_game *game) {
    return game->round_is_over;
}

void royale_drain(royale_game *game, int seat) {
    game->tanks[seat].drained = true;
}

void royale_eliminate(royale_game *game, int seat) {
    game->tanks[seat].drained = true;
    game->tanks[seat].eliminated = true;
    if (game->round_is_over) {
        royale_settle_scores(game);
    }
}
