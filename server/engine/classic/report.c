/* What the game shows: events and statuses to robots, and frames to everyone else. */
#include <string.h>

#include "engine/classic/angles.h"
#include "engine/classic/game.h"

void classic_tell(classic_game *game, const classic_tank *tank, const robot_event *event) {
    if (!tank->retired) {
        LIST_ADD(&game->inboxes[tank->seat].events, *event);
    }
}

static robot_fate fate_of(const classic_tank *tank, bool halting) {
    if (!tank->alive) {
        return ROBOT_DEAD;
    }
    if (!halting) {
        return ROBOT_PLAYING;
    }
    return tank->won ? ROBOT_HALTED_WINNER : ROBOT_HALTED;
}

/* Before the first turn even a sentry takes itself off the count, though it was never on it. */
static int others_of(const classic_game *game, const classic_tank *tank) {
    bool is_counted = tank->alive && (!tank->traits.sentry || game->turn == 0);
    return game->contenders - is_counted;
}

void classic_publish_statuses(classic_game *game, bool halting) {
    for (int seat = 0; seat < game->tank_count; seat++) {
        classic_tank *tank = &game->tanks[seat];
        if (tank->retired && game->decided_turn != 0 && game->turn > game->decided_turn) {
            continue;
        }
        robot_fate fate = fate_of(tank, halting);
        tank->retired |= fate != ROBOT_PLAYING;
        game->inboxes[seat].status = (robot_status){
            .time = game->turn,
            .fate = fate,
            .others = others_of(game, tank),
            .sentries = game->sentries,
            .energy = tank->energy,
            .x = tank->position.x,
            .y = tank->position.y,
            .heading = tank->heading,
            .gun_heading = tank->gun_heading,
            .radar_heading = tank->radar_heading,
            .velocity = tank->velocity,
            .gun_heat = tank->gun_heat,
            .remaining = tank->orders.remaining,
        };
    }
}

bullet_state classic_bullet_state(const classic_bullet *bullet) {
    return (bullet_state){
        .id = bullet->number,
        .owner = bullet->seen.owner,
        .power = bullet->seen.power,
        .x = bullet->seen.x,
        .y = bullet->seen.y,
        .direction = direction_of_heading(bullet->seen.heading),
        .color = bullet->color,
    };
}

/* Frames turn the other way. Subtracting keeps a zero from becoming negative. */
static double frame_turn(double radians) {
    return 0 - classic_degrees(radians);
}

static tank_state tank_state_of(const classic_tank *tank) {
    tank_state state = {
        .alive = tank->alive,
        .x = tank->position.x,
        .y = tank->position.y,
        .direction = direction_of_heading(tank->heading),
        .gun_direction = direction_of_heading(tank->gun_heading),
        .radar_direction = direction_of_heading(tank->radar_heading),
        .speed = tank->velocity,
        .energy = tank->alive ? tank->energy : 0,
        .gun_heat = tank->gun_heat,
        .turn_rate = frame_turn(tank->turns.body),
        .gun_turn_rate = frame_turn(tank->turns.gun),
        .radar_turn_rate = frame_turn(tank->turns.radar),
        .radar_sweep = frame_turn(tank->sweep_angle),
    };
    memcpy(state.colors, tank->orders.colors, sizeof state.colors);
    return state;
}

void classic_publish_frame(classic_game *game) {
    for (int seat = 0; seat < game->tank_count; seat++) {
        if (game->turn == 0 || game->published_tanks[seat].alive) {
            game->published_tanks[seat] = tank_state_of(&game->tanks[seat]);
        }
    }
    game->published_bullets.count = 0;
    for (size_t i = 0; i < game->bullets.count; i++) {
        if (game->bullets.items[i].seen.active) {
            LIST_ADD(&game->published_bullets, classic_bullet_state(&game->bullets.items[i]));
        }
    }
    game->published = (frame){
        .round = game->round,
        .turn = game->turn,
        .tank_count = game->tank_count,
        .tanks = game->published_tanks,
        .bullet_count = game->published_bullets.count,
        .bullets = game->published_bullets.items,
        .event_count = game->events.count,
        .events = game->events.items,
    };
}
