#include "play/bridged_robots.h"

void bridged_robots_init(bridged_robots *robots, const game_setup *setup) {
    robots->setup = *setup;
    for (int seat = 0; seat < setup->seat_count; seat++) {
        robots->bridges[seat] =
            setup->tanks[seat].gives_intents ? NULL : bridge_create(setup, seat);
    }
}

void bridged_robots_free(bridged_robots *robots) {
    for (int seat = 0; seat < robots->setup.seat_count; seat++) {
        bridge_destroy(robots->bridges[seat]);
    }
}

void bridged_robots_start_round(bridged_robots *robots, int seat, const frame *start) {
    if (robots->bridges[seat] != NULL) {
        bridge_start_round(robots->bridges[seat], start);
        robots->outgoing[seat].message_count = 0;
    }
}

static bool is_alive(bridged_robots *robots, int seat) {
    return bridged_robots_inbox(robots, seat)->status.fate != ROBOT_DEAD;
}

static void deliver_from(bridged_robots *robots, int sender) {
    const tank_setup *tanks = robots->setup.tanks;
    for (int seat = 0; seat < robots->setup.seat_count; seat++) {
        if (tanks[seat].side == tanks[sender].side && is_alive(robots, seat) &&
            is_alive(robots, sender)) {
            robot_inbox_add_messages(bridged_robots_inbox(robots, seat), seat, sender,
                                     &robots->outgoing[sender]);
        }
    }
    robots->outgoing[sender].message_count = 0;
}

void bridged_robots_deliver_messages(bridged_robots *robots) {
    for (int seat = 0; seat < robots->setup.seat_count; seat++) {
        if (robots->outgoing[seat].message_count > 0) {
            deliver_from(robots, seat);
        }
    }
}

void bridged_robots_observe(bridged_robots *robots, const frame *world, bool round_is_over) {
    for (int seat = 0; seat < robots->setup.seat_count; seat++) {
        if (robots->bridges[seat] != NULL) {
            bridge_observe(robots->bridges[seat], world, round_is_over);
        }
    }
    bridged_robots_deliver_messages(robots);
}

void bridged_robots_set_orders(void *game, int seat, const robot_orders *orders) {
    bridged_robots *robots = game;
    bridge_set_orders(robots->bridges[seat], orders);
    robots->outgoing[seat] = *orders;
}

robot_inbox *bridged_robots_inbox(void *game, int seat) {
    const bridged_robots *robots = game;
    return bridge_inbox(robots->bridges[seat]);
}

void bridged_robots_stand_still(void *game, int seat) {
    const bridged_robots *robots = game;
    robot_orders idle = robot_idle_orders();
    if (robots->bridges[seat] != NULL) {
        bridged_robots_set_orders(game, seat, &idle);
    }
}

score bridged_robots_score_between(const score_card *before, const score_card *after) {
    score points = {
        .survival = (double)(after->survival - before->survival),
        .last_survivor_bonus = (double)(after->last_survivor_bonus - before->last_survivor_bonus),
        .bullet_damage = (double)(after->bullet_damage - before->bullet_damage),
        .bullet_bonus = (double)(after->bullet_bonus - before->bullet_bonus),
        .ram_damage = (double)(after->ram_damage - before->ram_damage),
        .ram_bonus = (double)(after->ram_bonus - before->ram_bonus),
        .firsts = after->firsts - before->firsts,
        .seconds = after->seconds - before->seconds,
        .thirds = after->thirds - before->thirds,
    };
    /* Each figure was rounded by itself, so the parts need not add up to the total. */
    points.uncounted = score_total(&points) - (double)(after->total - before->total);
    return points;
}
