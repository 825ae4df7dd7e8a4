/* From frames to a classic robot's status and events, all but those about bullets. */
#include "bridge/state.h"

#include "engine/classic/angles.h"
#include "engine/classic/motion.h"

/* What stood in the tank's way this turn. */
typedef struct {
    bool hit_wall, rammed, bumped;
} obstacles;

static robot_event sighting(const bridge *link, const frame *world, const frame_event *event) {
    const tank_state *own = &world->tanks[link->seat];
    return (robot_event){.other = event->other,
                         .energy = bridge_energy(event->energy),
                         .dx = event->x - own->x,
                         .dy = event->y - own->y,
                         .own_heading = heading_of_direction(own->direction)};
}

static void tell_scan(bridge *link, const frame *world, const frame_event *event) {
    robot_event scan = sighting(link, world, event);
    scan.type = ROBOT_SCANNED;
    scan.heading = heading_of_direction(event->direction);
    /* A disabled tank stands still, but goes on showing its last speed. */
    scan.velocity = bridge_is_disabled(event->energy) ? 0 : event->speed;
    LIST_ADD(&link->inbox.events, scan);
}

static void tell_collision(bridge *link, const frame *world, const frame_event *event) {
    robot_event collision = sighting(link, world, event);
    collision.type = ROBOT_HIT_ROBOT;
    collision.at_fault = event->rammed;
    LIST_ADD(&link->inbox.events, collision);
}

/* Tank Royale does not say which wall, so it is found from where the step was heading. */
static void tell_wall(bridge *link, const tank_state *own) {
    const battlefield_rules *battlefield = &link->setup.battlefield;
    point from = {link->tank.x, link->tank.y};
    point to = point_along(from, point_unit(link->tank.direction), link->step);
    double wall = to.x < battlefield->width / 2.0 ? 3 * M_PI / 2 : M_PI / 2;
    if (to.y < ROYALE_TANK_RADIUS) {
        wall = M_PI;
    } else if (to.y + ROYALE_TANK_RADIUS > battlefield->height) {
        wall = 0;
    }
    double bearing = classic_relative(wall - heading_of_direction(own->direction));
    LIST_ADD(&link->inbox.events, (robot_event){.type = ROBOT_HIT_WALL, .bearing = bearing});
}

static obstacles observe_tanks(bridge *link, const frame *world) {
    obstacles met = {0};
    for (size_t i = 0; i < world->event_count; i++) {
        const frame_event *event = &world->events[i];
        if (event->seat != link->seat) {
            if (event->type == EVENT_TANK_DIED) {
                LIST_ADD(&link->held_events,
                         (robot_event){.type = ROBOT_OTHER_DIED, .other = event->seat});
            }
        } else if (event->type == EVENT_SCANNED) {
            tell_scan(link, world, event);
        } else if (event->type == EVENT_TANK_HIT_TANK) {
            tell_collision(link, world, event);
            met.bumped = true;
            met.rammed |= event->rammed;
        } else if (event->type == EVENT_TANK_HIT_WALL) {
            met.hit_wall = true;
        }
    }
    /* Tank Royale keeps quiet about a wall hit that follows another, but the tank still stops. */
    met.hit_wall |= link->step != 0 && world->tanks[link->seat].speed == 0 && !met.rammed;
    return met;
}

/* A tank that was only bumped has been put back, so it still has that step to take. */
static void settle_distance(bridge *link, const tank_state *own, obstacles met) {
    robot_remainders *remaining = &link->orders.remaining;
    if (bridge_is_disabled(own->energy)) {
        remaining->distance = remaining->body_turn = 0;
    } else if (met.hit_wall || met.rammed) {
        remaining->distance = 0;
    } else if (!met.bumped) {
        motion_advance(&link->orders, link->step, &link->overshooting);
    }
}

static int count_others(const bridge *link, const frame *world) {
    int others = 0;
    for (int seat = 0; seat < world->tank_count; seat++) {
        others += seat != link->seat && world->tanks[seat].alive;
    }
    for (size_t i = 0; i < link->held_events.count; i++) {
        others += link->held_events.items[i].type == ROBOT_OTHER_DIED;
    }
    return others;
}

static void publish_status(bridge *link, const frame *world, robot_fate fate) {
    const tank_state *own = &world->tanks[link->seat];
    link->tank = *own;
    link->inbox.status = (robot_status){
        .time = world->turn,
        .fate = fate,
        .others = count_others(link, world),
        .energy = bridge_energy(own->energy - link->held_energy),
        .x = own->x,
        .y = own->y,
        .heading = heading_of_direction(own->direction),
        .gun_heading = heading_of_direction(own->gun_direction),
        .radar_heading = heading_of_direction(own->radar_direction),
        .velocity = bridge_is_disabled(own->energy) ? 0 : own->speed,
        .gun_heat = own->gun_heat,
        .remaining = link->orders.remaining,
    };
}

/* To a classic robot winning means outliving the other sides, whatever the round's scores. */
static robot_fate fate_in(const bridge *link, const frame *world, bool round_is_over) {
    if (!world->tanks[link->seat].alive) {
        return ROBOT_DEAD;
    }
    if (!round_is_over) {
        return ROBOT_PLAYING;
    }
    const tank_setup *tanks = link->setup.tanks;
    for (int seat = 0; seat < world->tank_count; seat++) {
        if (world->tanks[seat].alive && tanks[seat].side != tanks[link->seat].side) {
            return ROBOT_HALTED;
        }
    }
    return ROBOT_HALTED_WINNER;
}

static void tell_ending(bridge *link, const frame *world, robot_fate fate, bool round_is_over) {
    bridge_release_held_events(link);
    if (fate != ROBOT_HALTED) {
        robot_event_type type = fate == ROBOT_DEAD ? ROBOT_DIED : ROBOT_WON;
        LIST_ADD(&link->inbox.events, (robot_event){.type = type});
    }
    if (round_is_over) {
        LIST_ADD(&link->inbox.events, (robot_event){.type = ROBOT_ROUND_ENDED,
                                                    .turn = world->turn,
                                                    .total_turns = link->total_turns});
    }
}

void bridge_start_round(bridge *link, const frame *start) {
    link->orders = robot_idle_orders();
    link->overshooting = false;
    link->flying.count = 0;
    link->held_events.count = 0;
    link->held_energy = 0;
    robot_inbox_clear(&link->inbox);
    publish_status(link, start, ROBOT_PLAYING);
}

void bridge_observe(bridge *link, const frame *world, bool round_is_over) {
    link->total_turns++;
    if (link->inbox.status.fate != ROBOT_PLAYING) {
        return;
    }
    const tank_state *own = &world->tanks[link->seat];
    bridge_release_held_events(link);
    bridge_observe_bullets(link, world);
    obstacles met = observe_tanks(link, world);
    if (met.hit_wall) {
        tell_wall(link, own);
    }
    settle_distance(link, own, met);

    robot_fate fate = fate_in(link, world, round_is_over);
    if (fate != ROBOT_PLAYING) {
        tell_ending(link, world, fate, round_is_over);
    }
    publish_status(link, world, fate);
}
