#include "match/crew.h"

void crew_init(crew *robots, const game_setup *setup) {
    robots->setup = *setup;
    for (int seat = 0; seat < setup->seat_count; seat++) {
        robots->bridges[seat] =
            setup->tanks[seat].gives_intents ? NULL : bridge_create(setup, seat);
    }
}

void crew_free(crew *robots) {
    for (int seat = 0; seat < robots->setup.seat_count; seat++) {
        bridge_destroy(robots->bridges[seat]);
    }
}

void crew_start_round(crew *robots, int seat, const frame *start) {
    if (robots->bridges[seat] != NULL) {
        bridge_start_round(robots->bridges[seat], start);
        robots->outgoing[seat].message_count = 0;
    }
}

static bool is_alive(crew *robots, int seat) {
    return crew_inbox(robots, seat)->status.fate != ROBOT_DEAD;
}

static void deliver_from(crew *robots, int sender) {
    const tank_setup *tanks = robots->setup.tanks;
    for (int seat = 0; seat < robots->setup.seat_count; seat++) {
        if (tanks[seat].side == tanks[sender].side && is_alive(robots, seat) &&
            is_alive(robots, sender)) {
            robot_inbox_add_messages(crew_inbox(robots, seat), seat, sender,
                                     &robots->outgoing[sender]);
        }
    }
    robots->outgoing[sender].message_count = 0;
}

void crew_deliver_messages(crew *robots) {
    for (int seat = 0; seat < robots->setup.seat_count; seat++) {
        if (robots->outgoing[seat].message_count > 0) {
            deliver_from(robots, seat);
        }
    }
}

void crew_observe(crew *robots, const frame *world, bool round_is_over) {
    for (int seat = 0; seat < robots->setup.seat_count; seat++) {
        if (robots->bridges[seat] != NULL) {
            bridge_observe(robots->bridges[seat], world, round_is_over);
        }
    }
    crew_deliver_messages(robots);
}

void crew_set_orders(void *game, int seat, const robot_orders *orders) {
    crew *robots = game;
    bridge_set_orders(robots->bridges[seat], orders);
    robots->outgoing[seat] = *orders;
}

robot_inbox *crew_inbox(void *game, int seat) {
    const crew *robots = game;
    return bridge_inbox(robots->bridges[seat]);
}

void crew_stand_still(void *game, int seat) {
    const crew *robots = game;
    robot_orders idle = robot_idle_orders();
    if (robots->bridges[seat] != NULL) {
        crew_set_orders(game, seat, &idle);
    }
}

score crew_score_between(const score_card *before, const score_card *after) {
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
