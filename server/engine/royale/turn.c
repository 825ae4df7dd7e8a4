/* One turn: the list of steps, and those of them that decide who is still playing. */
#include "engine/royale/state.h"

#include <assert.h>

static void apply_penalties(royale_game *game) {
    for (int i = 0; i < game->playing.count; i++) {
        int seat = game->playing.seats[i];
        if (game->tanks[seat].drained) {
            game->states[seat].energy = 0;
        }
    }
}

static void punish_inactivity(royale_game *game) {
    if (game->quiet_turns > game->setup.battlefield.inactivity_turns) {
        for (int i = 0; i < game->playing.count; i++) {
            game->states[game->playing.seats[i]].energy -= ROYALE_INACTIVITY_DAMAGE;
        }
    }
    game->quiet_turns++;
}

/* This shows only if a tank is revived and then sends no new intent. */
static void halt_disabled_tanks(royale_game *game) {
    for (int i = 0; i < game->playing.count; i++) {
        int seat = game->playing.seats[i];
        if (!royale_is_enabled(&game->states[seat])) {
            royale_intent *intent = &game->tanks[seat].intent;
            intent->target_speed = intent->firepower = 0;
            intent->turn_rate = intent->gun_turn_rate = intent->radar_turn_rate = 0;
        }
    }
}

static void remove_dead_tanks(royale_game *game) {
    seat_list living = {0};
    seat_list dead = {0};
    for (int i = 0; i < game->playing.count; i++) {
        int seat = game->playing.seats[i];
        if (game->states[seat].energy >= 0 && !game->tanks[seat].eliminated) {
            living.seats[living.count++] = (uint8_t)seat;
        } else {
            dead.seats[dead.count++] = (uint8_t)seat;
            game->states[seat].alive = false;
            royale_report(game, &(frame_event){.type = EVENT_TANK_DIED, .seat = seat});
        }
    }
    if (dead.count > 0) {
        game->playing = living;
        royale_credit_survivors(game, &dead);
    }
}

/* One disabled member is enough for a team to count towards a stalemate. */
bool royale_is_decided(const game_setup *setup, const tank_state *tanks, size_t bullet_count) {
    seat_set living_sides = 0;
    seat_set disabled_sides = 0;
    for (int seat = 0; seat < setup->seat_count; seat++) {
        seat_set side = tanks[seat].alive ? seat_bit(setup->tanks[seat].side) : 0;
        living_sides |= side;
        disabled_sides |= royale_is_enabled(&tanks[seat]) ? 0 : side;
    }
    bool stalemate = bullet_count == 0 && disabled_sides == living_sides;
    return stalemate || __builtin_popcountll(living_sides) <= 1;
}

/* The round goes to the highest score, which may be a dead tank's. */
static void end_round_if_decided(royale_game *game) {
    if (!royale_is_decided(&game->setup, game->states, game->bullets.count)) {
        return;
    }
    game->round_is_over = true;
    royale_settle_scores(game);
    for (int seat = 0; seat < game->setup.seat_count; seat++) {
        if (game->scores[seat].firsts > 0) {
            royale_report(game, &(frame_event){.type = EVENT_ROUND_WON, .seat = seat});
        }
    }
}

/* A direction that has rounded up to 360 stays so for the rules, but is shown as 0. */
static tank_state as_shown(tank_state tank) {
    tank.direction = degrees_absolute(tank.direction);
    tank.gun_direction = degrees_absolute(tank.gun_direction);
    tank.radar_direction = degrees_absolute(tank.radar_direction);
    return tank;
}

void royale_publish_frame(royale_game *game) {
    for (int seat = 0; seat < game->setup.seat_count; seat++) {
        game->frame_tanks[seat] = as_shown(game->states[seat]);
    }
    game->frame_bullets.count = 0;
    for (size_t i = 0; i < game->bullets.count; i++) {
        LIST_ADD(&game->frame_bullets, game->bullets.items[i].state);
    }
    game->frame.bullets = game->frame_bullets.items;
    game->frame.bullet_count = game->frame_bullets.count;
    game->frame.events = game->events.items;
    game->frame.event_count = game->events.count;
}

/* Each step is done for every tank before the next begins. */
void royale_play_turn(royale_game *game) {
    assert(game->frame.round > 0 && !game->round_is_over);
    game->frame.turn++;
    game->events.count = 0;

    apply_penalties(game);
    royale_fire_guns(game);
    royale_move_tanks(game);
    royale_stop_at_walls(game);
    royale_collide_tanks(game);
    royale_keep_inside_walls(game);
    royale_scan(game);
    royale_advance_bullets(game);
    royale_collide_bullets(game);
    royale_hit_tanks(game);
    punish_inactivity(game);
    halt_disabled_tanks(game);
    remove_dead_tanks(game);
    end_round_if_decided(game);
    royale_publish_frame(game);
}
