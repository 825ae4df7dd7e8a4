/* A bullet's life: fired, flying, and spent on a wall, a bullet or a tank. */
#include "engine/royale/state.h"

static double aim(const tank_state *state, const royale_tank *tank) {
    bool assisted = tank->intent.fire_assist && tank->has_target &&
                    state->gun_direction == state->radar_direction;
    if (!assisted) {
        return state->gun_direction;
    }
    return degrees_absolute(point_direction(point_minus(tank->target, royale_position(state))));
}

/* A tank pays for all the power it asks for, even beyond what a bullet can carry. */
static void fire(royale_game *game, int seat) {
    tank_state *state = &game->states[seat];
    const royale_tank *tank = &game->tanks[seat];
    double direction = aim(state, tank);
    bullet_state bullet = {
        .id = ++game->bullets_fired,
        .owner = seat,
        .power = fmin(tank->intent.firepower, ROYALE_MAX_POWER),
        .x = state->x,
        .y = state->y,
        .direction = degrees_absolute(direction), /* as with tanks, 360 is shown as 0 */
        .color = state->colors[PART_BULLET],
    };
    state->energy -= tank->intent.firepower;
    state->gun_heat = royale_gun_heat(bullet.power);
    LIST_ADD(&game->bullets, (royale_bullet){.state = bullet,
                                             .start = royale_position(state),
                                             .step = point_unit(direction)});
    royale_report(game, &(frame_event){.type = EVENT_BULLET_FIRED, .seat = seat, .bullet = bullet});
}

/* A gun either cools or fires, never both in one turn. */
void royale_fire_guns(royale_game *game) {
    for (int i = 0; i < game->playing.count; i++) {
        int seat = game->playing.seats[i];
        tank_state *state = &game->states[seat];
        double power = game->tanks[seat].intent.firepower;
        if (state->gun_heat > 0) {
            state->gun_heat = fmax(0, state->gun_heat - game->setup.battlefield.gun_cooling);
        } else if (power >= ROYALE_MIN_POWER && power < state->energy) {
            fire(game, seat);
        }
    }
}

static void drop_spent_bullets(royale_game *game) {
    size_t kept = 0;
    for (size_t i = 0; i < game->bullets.count; i++) {
        if (!game->bullets.items[i].spent) {
            game->bullets.items[kept++] = game->bullets.items[i];
        }
    }
    game->bullets.count = kept;
}

static point position_at_age(const royale_bullet *bullet, int age) {
    return point_along(bullet->start, bullet->step, royale_bullet_speed(bullet->state.power) * age);
}

static bool is_inside(const battlefield_rules *battlefield, point at) {
    return at.x > 0 && at.y > 0 && at.x < battlefield->width && at.y < battlefield->height;
}

/* Hits are tested one step ahead of the position shown, so a bullet's first step hits nothing. */
void royale_advance_bullets(royale_game *game) {
    for (size_t i = 0; i < game->bullets.count; i++) {
        royale_bullet *bullet = &game->bullets.items[i];
        bullet->age++;
        point at = position_at_age(bullet, bullet->age);
        bullet->path = (segment){at, position_at_age(bullet, bullet->age + 1)};
        bullet->state.x = at.x;
        bullet->state.y = at.y;
        if (!is_inside(&game->setup.battlefield, at)) {
            bullet->spent = true;
            royale_report(game, &(frame_event){.type = EVENT_BULLET_HIT_WALL,
                                               .seat = bullet->state.owner,
                                               .bullet = bullet->state});
        }
    }
    drop_spent_bullets(game);
}

static bool paths_cross(segment earlier, segment later) {
    double reach = 2 * royale_bullet_speed(ROYALE_MIN_POWER);
    return point_is_within(earlier.to, later.to, reach) && segment_meets_segment(earlier, later);
}

/* The bullets stay until royale_hit_tanks has run: one can hit several things in its last turn. */
void royale_collide_bullets(royale_game *game) {
    for (size_t i = 0; i < game->bullets.count; i++) {
        royale_bullet *earlier = &game->bullets.items[i];
        for (size_t j = i + 1; j < game->bullets.count; j++) {
            royale_bullet *later = &game->bullets.items[j];
            if (paths_cross(earlier->path, later->path)) {
                earlier->spent = later->spent = true;
                royale_report(game, &(frame_event){.type = EVENT_BULLET_HIT_BULLET,
                                                   .seat = earlier->state.owner,
                                                   .bullet = earlier->state,
                                                   .other_bullet = later->state});
            }
        }
    }
}

/* The shooter's gain can revive it from disabled, or from below zero in this same turn. */
static void hit_tank(royale_game *game, const bullet_state *bullet, int victim) {
    tank_state *target = &game->states[victim];
    double damage = royale_bullet_damage(bullet->power);
    double credited = clamp(target->energy, 0, damage);
    bool killed = royale_damage(target, damage);
    royale_credit_hit(game, bullet->owner, victim, credited, killed);

    tank_state *shooter = &game->states[bullet->owner];
    if (shooter->alive && !game->tanks[bullet->owner].drained) {
        shooter->energy += royale_energy_gain(bullet->power);
    }
    game->quiet_turns = 0;
    royale_report(game, &(frame_event){.type = EVENT_BULLET_HIT_TANK,
                                       .seat = bullet->owner,
                                       .other = victim,
                                       .bullet = *bullet,
                                       .damage = damage,
                                       .energy = target->energy});
}

void royale_hit_tanks(royale_game *game) {
    for (size_t i = 0; i < game->bullets.count; i++) {
        royale_bullet *bullet = &game->bullets.items[i];
        for (int j = 0; j < game->playing.count; j++) {
            int seat = game->playing.seats[j];
            point centre = royale_position(&game->states[seat]);
            if (seat != bullet->state.owner &&
                segment_meets_disc(bullet->path, centre, ROYALE_TANK_RADIUS)) {
                bullet->spent = true;
                hit_tank(game, &bullet->state, seat);
            }
        }
    }
    drop_spent_bullets(game);
}
