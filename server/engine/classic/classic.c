/* The course of a round, and the order of the steps in a turn. */
#include "engine/classic/classic.h"

#include <stdlib.h>
#include <string.h>

#include "engine/classic/game.h"

/* Play goes on after a round is decided, for the victory dance. */
enum { TURNS_UNTIL_HALT = 121, TURNS_UNTIL_OVER = 150 };

static const double STARTING_GUN_HEAT = 3;

static seat_set side_of(const game_setup *setup, int seat) {
    seat_set side = 0;
    for (int other = 0; other < setup->seat_count; other++) {
        if (setup->tanks[other].side == setup->tanks[seat].side) {
            side |= seat_bit(other);
        }
    }
    return side;
}

static void count_the_living(classic_game *game) {
    game->contenders = game->sentries = 0;
    for (int seat = 0; seat < game->tank_count; seat++) {
        const classic_tank *tank = &game->tanks[seat];
        game->contenders += tank->alive && !tank->traits.sentry;
        game->sentries += tank->alive && tank->traits.sentry;
    }
}

classic_game *classic_create(const game_setup *setup) {
    classic_game *game = memory_new(1, sizeof *game);
    game->setup = *setup;
    game->random = java_random_seeded(setup->seed);
    game->tank_count = setup->seat_count;
    for (int seat = 0; seat < game->tank_count; seat++) {
        seat_set side = side_of(setup, seat);
        game->tanks[seat] = (classic_tank){
            .seat = seat,
            .side = side,
            .is_leader = setup->tanks[seat].in_team && seat == __builtin_ctzll(side),
            .traits = setup->tanks[seat].traits,
            .alive = true,
        };
    }
    count_the_living(game);
    classic_settle_starts(game);
    return game;
}

void classic_destroy(classic_game *game) {
    if (game == NULL) {
        return;
    }
    for (int seat = 0; seat < game->tank_count; seat++) {
        robot_inbox_free(&game->inboxes[seat]);
    }
    free(game->bullets.items);
    free(game->flight_order.items);
    free(game->target_order.items);
    free(game->published_bullets.items);
    free(game->events.items);
    free(game);
}

static double starting_energy(const classic_tank *tank) {
    return 100 + 100 * tank->is_leader + 20 * tank->traits.droid + 400 * tank->traits.sentry;
}

static classic_tank renewed(const classic_tank *old) {
    classic_tank tank = {
        .seat = old->seat,
        .side = old->side,
        .is_leader = old->is_leader,
        .traits = old->traits,
        .kept = old->kept,
        .orders = robot_idle_orders(),
        .energy = starting_energy(old),
        .gun_heat = STARTING_GUN_HEAT,
        .alive = true,
    };
    memcpy(tank.orders.colors, old->orders.colors, sizeof tank.orders.colors);
    return tank;
}

void classic_start_round(classic_game *game) {
    game->round++;
    game->turn = game->decided_turn = game->idle_turns = 0;
    game->newly_dead_count = game->bullets_fired = 0;
    game->bullets.count = game->events.count = 0;
    for (int seat = 0; seat < game->tank_count; seat++) {
        game->tanks[seat] = renewed(&game->tanks[seat]);
        robot_inbox_clear(&game->inboxes[seat]);
    }
    classic_place_tanks(game);
    count_the_living(game);
    classic_skip_seat_shuffle(game); /* the order in which classic starts the robots */
    classic_publish_statuses(game, false);
    classic_publish_frame(game);
}

void classic_set_orders(classic_game *game, int seat, const robot_orders *orders) {
    game->tanks[seat].orders = *orders;
}

static void announce_deaths(classic_game *game) {
    java_random_shuffle(&game->random, game->newly_dead, game->newly_dead_count);
    for (int i = 0; i < game->newly_dead_count; i++) {
        int dead = game->newly_dead[i];
        LIST_ADD(&game->events, (frame_event){.type = EVENT_TANK_DIED, .seat = dead});
        classic_score_death(game, &game->tanks[dead]);
        classic_skip_seat_shuffle(game);
        for (int seat = 0; seat < game->tank_count; seat++) {
            if (game->tanks[seat].alive) {
                classic_tell(game, &game->tanks[seat],
                             &(robot_event){.type = ROBOT_OTHER_DIED, .other = dead});
            }
        }
    }
    game->newly_dead_count = 0;
}

/* `contenders` is still last turn's count, so a round with sentries is decided a turn late. */
static bool has_one_side_left(const classic_game *game) {
    seat_set living = 0;
    seat_set last_side = 0;
    for (int seat = 0; seat < game->tank_count; seat++) {
        if (game->tanks[seat].alive) {
            living |= seat_bit(seat);
            last_side = game->tanks[seat].side;
        }
    }
    return game->contenders <= 1 || (living & ~last_side) == 0;
}

static void decide_round(classic_game *game) {
    if (game->decided_turn != 0 || !has_one_side_left(game)) {
        return;
    }
    robot_event ended = {
        .type = ROBOT_ROUND_ENDED, .turn = game->turn, .total_turns = game->total_turns};
    classic_skip_seat_shuffle(game);
    for (int seat = 0; seat < game->tank_count; seat++) {
        classic_tank *tank = &game->tanks[seat];
        classic_tell(game, tank, &ended);
        if (tank->alive && !tank->traits.sentry) {
            tank->won = true;
            classic_score_win(game, tank);
            classic_tell(game, tank, &(robot_event){.type = ROBOT_WON});
            LIST_ADD(&game->events, (frame_event){.type = EVENT_ROUND_WON, .seat = seat});
        }
    }
    game->decided_turn = game->turn;
}

static bool was_decided_turns_ago(const classic_game *game, int turns) {
    return game->decided_turn != 0 && game->turn >= game->decided_turn + turns;
}

void classic_play_turn(classic_game *game) {
    game->turn++;
    game->total_turns++;
    game->events.count = 0;

    classic_fire_guns(game);
    classic_fly_bullets(game);
    classic_drive_tanks(game);
    classic_scan_and_talk(game);
    announce_deaths(game);
    decide_round(game);
    game->idle_turns++;
    count_the_living(game);
    classic_publish_statuses(game, was_decided_turns_ago(game, TURNS_UNTIL_HALT));
    classic_publish_frame(game);
    classic_skip_seat_shuffle(game); /* the order in which classic wakes the robots */
}

robot_inbox *classic_inbox(classic_game *game, int seat) {
    return &game->inboxes[seat];
}

const frame *classic_frame(const classic_game *game) {
    return &game->published;
}

bool classic_round_is_over(const classic_game *game) {
    return was_decided_turns_ago(game, TURNS_UNTIL_OVER);
}
