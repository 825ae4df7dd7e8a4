/* Tanks drive and turn, and run into walls and each other. */
#include "engine/royale/state.h"

#include <string.h>

static void drive(tank_state *tank, double target_speed) {
    tank->speed = royale_next_speed(tank->speed, target_speed);
    royale_move_to(tank,
                   point_along(royale_position(tank), point_unit(tank->direction), tank->speed));
}

static double limit(double rate, double most) {
    return clamp(rate, -most, most);
}

/* Returns whether the direction changed. */
static bool rotate(double *direction, double angle) {
    double before = *direction;
    *direction = degrees_absolute(before + angle);
    return *direction != before;
}

/*
 * Each part is carried round by those below it, and the adjust flags then undo that. Adding and
 * subtracting in this order matters: fire assist needs gun and radar to be exactly in line.
 */
static bool turn_parts(tank_state *tank, const royale_intent *intent) {
    double body = limit(intent->turn_rate, royale_turn_limit(tank->speed));
    double gun = limit(intent->gun_turn_rate, ROYALE_MAX_GUN_TURN_RATE);
    double radar = limit(intent->radar_turn_rate, ROYALE_MAX_RADAR_TURN_RATE);
    tank->turn_rate = body;
    tank->gun_turn_rate = gun;
    tank->radar_turn_rate = radar;

    double undone_by_gun = intent->adjust_gun_for_body ? body : 0;
    double gun_sweep = body + gun - undone_by_gun;
    tank->radar_sweep = gun_sweep + radar;
    if (intent->adjust_radar_for_gun) {
        tank->radar_sweep = tank->radar_sweep - gun + undone_by_gun;
    }
    if (intent->adjust_radar_for_body) {
        tank->radar_sweep -= body;
    }

    bool turned = rotate(&tank->direction, body);
    turned |= rotate(&tank->gun_direction, gun_sweep);
    turned |= rotate(&tank->radar_direction, tank->radar_sweep);
    return turned;
}

/* A disabled tank is skipped altogether, so it goes on showing its last speed and rates. */
void royale_move_tanks(royale_game *game) {
    for (int i = 0; i < game->playing.count; i++) {
        int seat = game->playing.seats[i];
        tank_state *state = &game->states[seat];
        royale_tank *tank = &game->tanks[seat];
        tank->old_position = royale_position(state);
        tank->turned = false;
        if (royale_is_enabled(state)) {
            drive(state, tank->intent.target_speed);
            tank->turned = turn_parts(state, &tank->intent);
            memcpy(state->colors, tank->intent.colors, sizeof state->colors);
        }
    }
}

/* Whether a tank at this coordinate pokes through a wall, and if so where it would touch it. */
static bool is_past_wall(double coordinate, int arena_size, double *touching) {
    bool is_low = coordinate < ROYALE_TANK_RADIUS;
    *touching = is_low ? ROYALE_TANK_RADIUS : arena_size - ROYALE_TANK_RADIUS;
    return is_low || coordinate + ROYALE_TANK_RADIUS > arena_size;
}

/*
 * Backs a tank along this turn's path to the wall it crossed; returns whether it crossed one. In a
 * corner the top or bottom wall wins, which can leave the tank beyond a side wall.
 */
static bool pull_back(royale_game *game, int seat) {
    tank_state *tank = &game->states[seat];
    point from = game->tanks[seat].old_position;
    point path = point_minus(royale_position(tank), from);
    point wall;
    bool past_side = is_past_wall(tank->x, game->setup.battlefield.width, &wall.x);
    bool past_end = is_past_wall(tank->y, game->setup.battlefield.height, &wall.y);
    if (past_side) {
        tank->x = wall.x;
        if (path.x != 0) {
            tank->y = from.y + path.y * (wall.x - from.x) / path.x;
        }
    }
    if (past_end) {
        tank->y = wall.y;
        if (path.y != 0) {
            tank->x = from.x + path.x * (wall.y - from.y) / path.y;
        }
    }
    return past_side || past_end;
}

/* A wall event is never followed by another, so steady pushing reports every second turn. */
void royale_stop_at_walls(royale_game *game) {
    for (int i = 0; i < game->playing.count; i++) {
        int seat = game->playing.seats[i];
        tank_state *state = &game->states[seat];
        royale_tank *tank = &game->tanks[seat];
        bool stopped = pull_back(game, seat);
        tank->hit_wall = stopped && !tank->hit_wall;
        if (tank->hit_wall) {
            state->energy -= royale_wall_damage(state->speed);
            royale_report(game, &(frame_event){.type = EVENT_TANK_HIT_WALL, .seat = seat});
        }
        if (stopped) {
            state->speed = 0;
        }
    }
}

void royale_keep_inside_walls(royale_game *game) {
    for (int i = 0; i < game->playing.count; i++) {
        pull_back(game, game->playing.seats[i]);
    }
}

/* A tank as the walls left it. Collisions are judged by this, not by what earlier ones changed. */
typedef struct {
    int seat;
    point position;
    double direction, speed;
} arrival;

static bool is_ramming(const arrival *tank, const arrival *other) {
    point offset = point_minus(other->position, tank->position);
    double bearing = fabs(degrees_relative(point_direction(offset) - tank->direction));
    return (tank->speed > 0 && bearing < 90) || (tank->speed < 0 && bearing > 90);
}

/* One tank's half of a collision. */
static void bump(royale_game *game, const arrival *tank, const arrival *other) {
    tank_state *victim = &game->states[other->seat];
    bool killed = royale_damage(victim, ROYALE_COLLISION_DAMAGE);
    bool rammed = is_ramming(tank, other);
    if (rammed) {
        game->states[tank->seat].speed = 0;
        royale_credit_ram(game, tank->seat, other->seat, killed);
    }
    royale_report(game, &(frame_event){.type = EVENT_TANK_HIT_TANK,
                                       .seat = tank->seat,
                                       .other = other->seat,
                                       .rammed = rammed,
                                       .energy = victim->energy,
                                       .x = victim->x,
                                       .y = victim->y});
}

/* Both go back to where they were. Tanks that start on top of each other have no such place. */
static void separate(royale_game *game, int first, int second) {
    royale_move_to(&game->states[first], game->tanks[first].old_position);
    royale_move_to(&game->states[second], game->frame.turn == 1 ? royale_draw_position(game)
                                                                : game->tanks[second].old_position);
}

void royale_collide_tanks(royale_game *game) {
    arrival tanks[MAX_SEATS];
    int count = game->playing.count;
    for (int i = 0; i < count; i++) {
        int seat = game->playing.seats[i];
        const tank_state *state = &game->states[seat];
        tanks[i] = (arrival){seat, royale_position(state), state->direction, state->speed};
    }
    for (int i = 0; i < count; i++) {
        for (int j = i + 1; j < count; j++) {
            if (point_is_within(tanks[i].position, tanks[j].position, 2 * ROYALE_TANK_RADIUS)) {
                separate(game, tanks[i].seat, tanks[j].seat);
                bump(game, &tanks[i], &tanks[j]);
                bump(game, &tanks[j], &tanks[i]);
            }
        }
    }
}
