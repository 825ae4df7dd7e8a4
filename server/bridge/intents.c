/* From orders to intents: classic's motion model decides each step, and the intent asks for it. */
#include "bridge/state.h"

#include <string.h>

#include "engine/classic/angles.h"
#include "engine/classic/motion.h"

/*
 * Asking for classic's next speed gets exactly that, with one exception: a reversal always goes to
 * the fullest. When that would overshoot, the tank stops first.
 */
static double next_speed(const bridge *link) {
    double wanted = motion_next_velocity(&link->orders, link->tank.speed);
    return fabs(royale_next_speed(link->tank.speed, wanted) - wanted) < 1e-9 ? wanted : 0;
}

/* Classic ends a turn on a compass point if one is near, which keeps wall-huggers off the wall. */
static double snap_turn_rate(double direction, double rate) {
    double nearest = round((direction + rate) / 90) * 90;
    bool is_near = classic_is_near(classic_radians(direction + rate), classic_radians(nearest));
    return is_near ? nearest - direction : rate;
}

/* The adjust flags act on the remainders, as in classic, so the intent has them off. */
static void plan_turns(bridge *link, royale_intent *intent) {
    robot_orders *orders = &link->orders;
    double body_limit = fmin(motion_body_turn_limit(orders, link->tank.speed),
                             classic_radians(royale_turn_limit(link->step)));
    motion_turns turns = motion_turn(orders, body_limit);
    intent->turn_rate = -classic_degrees(turns.body);
    intent->gun_turn_rate = -classic_degrees(turns.gun);
    intent->radar_turn_rate = -classic_degrees(turns.radar);
    if (turns.body != 0 && orders->remaining.body_turn == 0) {
        intent->turn_rate = snap_turn_rate(link->tank.direction, intent->turn_rate);
    }
}

static bool step_crosses_wall(const bridge *link, double direction) {
    const battlefield_rules *battlefield = &link->setup.battlefield;
    point to = point_along((point){link->tank.x, link->tank.y}, point_unit(direction), link->step);
    return fmin(to.x, to.y) < ROYALE_TANK_RADIUS ||
           to.x + ROYALE_TANK_RADIUS > battlefield->width ||
           to.y + ROYALE_TANK_RADIUS > battlefield->height;
}

/*
 * Stops dead, short of a wall that would cost more than it does in classic. A robot that is turning
 * away would have missed it there, and so is not told. One that is not advanced would have hit it
 * for nothing, and is told that it has.
 */
static void spare_wall(bridge *link, royale_intent *intent) {
    if (!step_crosses_wall(link, link->tank.direction)) {
        return;
    }
    bool is_advanced = link->setup.tanks[link->seat].traits.advanced;
    if (!step_crosses_wall(link, link->tank.direction + intent->turn_rate)) {
        link->step = intent->target_speed = 0;
    } else if (!is_advanced && royale_wall_damage(link->step) > 0) {
        intent->target_speed = 0;
    }
}

/* Classic lets a robot fire its last energy. Here it must keep a crumb, too small to move on. */
static void plan_shot(bridge *link, royale_intent *intent) {
    if (link->shot.requested) {
        intent->firepower = fmin(link->shot.power, link->tank.energy - ROYALE_ENABLED_ENERGY / 2);
        intent->fire_assist = link->shot.assisted;
    }
}

royale_intent bridge_next_intent(bridge *link) {
    royale_intent intent = {0};
    memcpy(intent.colors, link->orders.colors, sizeof intent.colors);
    link->step = 0;
    link->shot = link->orders.shot;
    link->orders.shot.requested = false;

    /* No tank obeys on the first turn, nor while disabled; the orders then keep. */
    if (link->inbox.status.time > 0 && !bridge_is_disabled(link->tank.energy)) {
        link->step = intent.target_speed = next_speed(link);
        plan_turns(link, &intent);
        spare_wall(link, &intent);
        plan_shot(link, &intent);
        intent.rescan = link->orders.scan;
        link->orders.scan = false;
    }
    return intent;
}

void bridge_miss_turn(bridge *link) {
    link->step = 0;
    LIST_ADD(&link->inbox.events,
             (robot_event){.type = ROBOT_SKIPPED_TURN, .turn = link->inbox.status.time + 1});
}
