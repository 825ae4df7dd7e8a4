/* Firing, flight and impact. */
#include "engine/classic/angles.h"
#include "engine/classic/game.h"

static const double MIN_POWER = 0.1;
static const double MAX_POWER = 3;
static const double BULLET_RADIUS = 3;

static double legal_power(double power) {
    return fmin(fmax(power, MIN_POWER), MAX_POWER);
}

static double bullet_damage(double power) {
    return power > 1 ? 4 * power + 2 * (power - 1) : 4 * power;
}

static classic_point position_of(const classic_bullet *bullet) {
    return (classic_point){bullet->seen.x, bullet->seen.y};
}

/* Its latest step, which is last turn's if it has not yet moved in this one. */
static classic_segment path_of(const classic_bullet *bullet) {
    return (classic_segment){bullet->previous, position_of(bullet)};
}

static frame_event bullet_event(event_type type, const classic_bullet *bullet) {
    return (frame_event){
        .type = type, .seat = bullet->seen.owner, .bullet = classic_bullet_state(bullet)};
}

static void fire(classic_game *game, classic_tank *tank, const robot_shot *shot) {
    double power = fmin(tank->energy, legal_power(shot->power));
    bool assisted = shot->assisted && tank->may_be_assisted && !tank->traits.advanced;
    double heading = assisted ? shot->heading : tank->gun_heading;
    double speed = 20 - 3 * legal_power(power);
    classic_bullet bullet = {
        .seen = {.id = shot->bullet_id,
                 .owner = tank->seat,
                 .victim = NO_SEAT,
                 .active = true,
                 .x = tank->position.x,
                 .y = tank->position.y,
                 .heading = heading,
                 .power = power},
        .previous = tank->position,
        .step = {speed * sin(heading), speed * cos(heading)},
        .number = ++game->bullets_fired,
        .color = tank->orders.colors[PART_BULLET],
        .owner_follows = true,
    };
    classic_change_energy(game, tank, -power);
    tank->gun_heat += 1 + power / 5;
    LIST_ADD(&game->bullets, bullet);
    LIST_ADD(&game->events, bullet_event(EVENT_BULLET_FIRED, &bullet));
}

void classic_fire_guns(classic_game *game) {
    for (int seat = 0; seat < game->tank_count; seat++) {
        classic_tank *tank = &game->tanks[seat];
        if (tank->orders.shot.requested && tank->gun_heat == 0 && tank->energy != 0) {
            fire(game, tank, &tank->orders.shot);
        }
        tank->orders.shot.requested = false;
    }
}

void classic_add_burst(classic_game *game, int turns) {
    LIST_ADD(&game->bullets, (classic_bullet){.burst_turns = turns});
}

static void burst(classic_bullet *bullet) {
    bullet->seen.active = false;
    bullet->burst_turns = CLASSIC_BURST_TURNS;
}

static void step_back(classic_bullet *bullet) {
    bullet->seen.x = bullet->previous.x;
    bullet->seen.y = bullet->previous.y;
}

static bool is_gone(const classic_bullet *bullet) {
    return !bullet->seen.active && bullet->burst_turns == 0;
}

static bool is_beyond_sentry_reach(const classic_game *game, const classic_bullet *bullet) {
    const battlefield_rules *battlefield = &game->setup.battlefield;
    int border = battlefield->sentry_border;
    return bullet->seen.x > border && bullet->seen.x < battlefield->width - border &&
           bullet->seen.y > border && bullet->seen.y < battlefield->height - border;
}

static bool is_sentrys(const classic_game *game, const classic_bullet *bullet) {
    return game->tanks[bullet->seen.owner].traits.sentry;
}

static bool strike_wall(classic_game *game, classic_bullet *bullet) {
    const battlefield_rules *battlefield = &game->setup.battlefield;
    classic_point at = position_of(bullet);
    if (at.x - BULLET_RADIUS > 0 && at.x + BULLET_RADIUS < battlefield->width &&
        at.y - BULLET_RADIUS > 0 && at.y + BULLET_RADIUS < battlefield->height) {
        return false;
    }
    burst(bullet);
    classic_tell(game, &game->tanks[bullet->seen.owner],
                 &(robot_event){.type = ROBOT_BULLET_MISSED, .bullet = bullet->seen});
    LIST_ADD(&game->events, bullet_event(EVENT_BULLET_HIT_WALL, bullet));
    return true;
}

static void report_hit(classic_game *game, const classic_bullet *bullet, const classic_tank *victim,
                       double damage) {
    double bearing = classic_relative(bullet->seen.heading + M_PI - victim->heading);
    classic_tell(
        game, victim,
        &(robot_event){.type = ROBOT_HIT_BY_BULLET, .bullet = bullet->seen, .bearing = bearing});
    classic_tell(game, &game->tanks[bullet->seen.owner],
                 &(robot_event){.type = ROBOT_BULLET_HIT,
                                .bullet = bullet->seen,
                                .other = victim->seat,
                                .energy = victim->energy});
    frame_event event = bullet_event(EVENT_BULLET_HIT_TANK, bullet);
    event.other = victim->seat;
    event.damage = damage;
    event.energy = victim->energy;
    LIST_ADD(&game->events, event);
}

static void hit(classic_game *game, classic_bullet *bullet, classic_tank *victim) {
    classic_tank *owner = &game->tanks[bullet->seen.owner];
    bool harmless =
        owner->traits.sentry && (victim->traits.sentry || is_beyond_sentry_reach(game, bullet));
    double damage = harmless ? 0 : bullet_damage(bullet->seen.power);
    double energy_taken = fmin(damage, victim->energy);
    burst(bullet);
    bullet->seen.victim = victim->seat;
    classic_change_energy(game, victim, -damage);
    if (victim->energy == 0) {
        classic_kill(game, victim);
    }
    classic_score_hit(game, owner, victim, energy_taken);
    if (!victim->traits.sentry) {
        classic_change_energy(game, owner, 3 * bullet->seen.power);
    }
    report_hit(game, bullet, victim, damage);
    if (classic_box_contains(&victim->kept.box, bullet->previous)) {
        step_back(bullet);
    }
}

static bool strike_tank(classic_game *game, classic_bullet *bullet, const int *seats) {
    for (int i = 0; i < game->tank_count; i++) {
        classic_tank *tank = &game->tanks[seats[i]];
        if (tank->alive && tank->seat != bullet->seen.owner &&
            classic_segment_touches(path_of(bullet), &tank->kept.box)) {
            hit(game, bullet, tank);
            return true;
        }
    }
    return false;
}

static bool bullets_collide(const classic_game *game, const classic_bullet *bullet,
                            const classic_bullet *other) {
    if (!other->seen.active || other->seen.owner == bullet->seen.owner ||
        !classic_segments_cross(path_of(bullet), path_of(other))) {
        return false;
    }
    bool involves_sentry = is_sentrys(game, bullet) || is_sentrys(game, other);
    return !(involves_sentry && is_beyond_sentry_reach(game, bullet));
}

static void tell_of_collision(classic_game *game, const classic_bullet *own,
                              const classic_bullet *foreign) {
    classic_tell(game, &game->tanks[own->seen.owner],
                 &(robot_event){.type = ROBOT_BULLET_HIT_BULLET,
                                .bullet = own->seen,
                                .other_bullet = foreign->seen});
}

static void strike_bullet(classic_game *game, classic_bullet *bullet) {
    for (size_t i = 0; i < game->target_order.count; i++) {
        classic_bullet *other = &game->bullets.items[game->target_order.items[i]];
        if (bullets_collide(game, bullet, other)) {
            burst(bullet);
            burst(other);
            step_back(bullet);
            step_back(other);
            tell_of_collision(game, bullet, other);
            tell_of_collision(game, other, bullet);
            frame_event event = bullet_event(EVENT_BULLET_HIT_BULLET, bullet);
            event.other_bullet = classic_bullet_state(other);
            LIST_ADD(&game->events, event);
            return;
        }
    }
}

static void shuffle_bullets(classic_game *game, classic_order *order) {
    order->items = memory_reserve(order->items, &order->capacity, game->bullets.count + 1,
                                  sizeof *order->items);
    order->count = 0;
    for (size_t i = 0; i < game->bullets.count; i++) {
        if (!is_gone(&game->bullets.items[i])) {
            order->items[order->count++] = (int)i;
        }
    }
    java_random_shuffle(&game->random, order->items, (int)order->count);
}

static void fly(classic_game *game, classic_bullet *bullet) {
    int seats[MAX_SEATS];
    classic_shuffle_seats(game, seats);
    shuffle_bullets(game, &game->target_order);
    bullet->previous = position_of(bullet);
    bullet->seen.x += bullet->step.x;
    bullet->seen.y += bullet->step.y;
    if (!strike_wall(game, bullet) && !strike_tank(game, bullet, seats)) {
        strike_bullet(game, bullet);
    }
}

static void update_owner(classic_game *game, classic_bullet *bullet) {
    const classic_tank *owner = &game->tanks[bullet->seen.owner];
    if (bullet->owner_follows && owner->alive && !owner->retired) {
        LIST_ADD(&game->inboxes[owner->seat].bullets, bullet->seen);
    }
    bullet->owner_follows = bullet->seen.active;
}

static void remove_gone(classic_game *game) {
    size_t kept = 0;
    for (size_t i = 0; i < game->bullets.count; i++) {
        if (!is_gone(&game->bullets.items[i])) {
            game->bullets.items[kept++] = game->bullets.items[i];
        }
    }
    game->bullets.count = kept;
}

void classic_fly_bullets(classic_game *game) {
    /* Deaths add up to two bursts a tank, and must not move the list under a bullet in flight. */
    game->bullets.items =
        memory_reserve(game->bullets.items, &game->bullets.capacity,
                       game->bullets.count + 2 * (size_t)game->tank_count, sizeof(classic_bullet));
    shuffle_bullets(game, &game->flight_order);
    int gone = 0;
    for (size_t i = 0; i < game->flight_order.count; i++) {
        classic_bullet *bullet = &game->bullets.items[game->flight_order.items[i]];
        if (bullet->seen.active) {
            fly(game, bullet);
        } else {
            classic_skip_seat_shuffle(game);
            java_random_skip_shuffle(&game->random, (int)game->bullets.count - gone);
            bullet->burst_turns--;
            gone += is_gone(bullet);
        }
        update_owner(game, bullet);
    }
    remove_gone(game);
}
