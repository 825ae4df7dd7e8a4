/* Who sees whom. */
#include "engine/royale/state.h"

/* The sector that a radar swept this turn. The edges are offsets from the apex. */
typedef struct {
    point apex;
    point clockwise_edge, counter_clockwise_edge;
} beam;

static point edge_towards(double direction) {
    return point_along((point){0, 0}, point_unit(direction), ROYALE_RADAR_RANGE);
}

static beam beam_of(const tank_state *tank) {
    point leading = edge_towards(tank->radar_direction);
    point trailing = edge_towards(degrees_absolute(tank->radar_direction - tank->radar_sweep));
    return tank->radar_sweep >= 0 ? (beam){royale_position(tank), trailing, leading}
                                  : (beam){royale_position(tank), leading, trailing};
}

static bool edge_touches(point apex, point edge, point tank) {
    return segment_meets_disc((segment){apex, point_along(apex, edge, 1)}, tank,
                              ROYALE_TANK_RADIUS);
}

static bool beam_touches(const beam *sweep, point tank) {
    if (!point_is_within(tank, sweep->apex, ROYALE_RADAR_RANGE + ROYALE_TANK_RADIUS)) {
        return false;
    }
    point offset = point_minus(tank, sweep->apex);
    bool between_edges = point_cross(sweep->clockwise_edge, offset) > 0 &&
                         point_cross(sweep->counter_clockwise_edge, offset) <= 0;
    return between_edges || edge_touches(sweep->apex, sweep->clockwise_edge, tank) ||
           edge_touches(sweep->apex, sweep->counter_clockwise_edge, tank);
}

static bool is_scanning(const royale_game *game, int seat) {
    const royale_tank *tank = &game->tanks[seat];
    const tank_state *state = &game->states[seat];
    bool moved = state->x != tank->old_position.x || state->y != tank->old_position.y;
    return !game->setup.tanks[seat].traits.droid && (moved || tank->turned || tank->intent.rescan);
}

/* Fire assist takes the first tank seen, in processing order. */
static void see(royale_game *game, int seat, int other) {
    const tank_state *seen = &game->states[other];
    royale_tank *tank = &game->tanks[seat];
    if (!tank->has_target) {
        tank->has_target = true;
        tank->target = royale_position(seen);
    }
    royale_report(game, &(frame_event){.type = EVENT_SCANNED,
                                       .seat = seat,
                                       .other = other,
                                       .energy = seen->energy,
                                       .x = seen->x,
                                       .y = seen->y,
                                       .direction = seen->direction,
                                       .speed = seen->speed});
}

static void scan_from(royale_game *game, int seat) {
    beam sweep = beam_of(&game->states[seat]);
    for (int i = 0; i < game->playing.count; i++) {
        int other = game->playing.seats[i];
        if (other != seat && beam_touches(&sweep, royale_position(&game->states[other]))) {
            see(game, seat, other);
        }
    }
}

void royale_scan(royale_game *game) {
    for (int i = 0; i < game->playing.count; i++) {
        int seat = game->playing.seats[i];
        game->tanks[seat].has_target = false;
        if (is_scanning(game, seat)) {
            scan_from(game, seat);
        }
    }
}
