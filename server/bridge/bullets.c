/* Bullets as a classic robot knows them: by the id it gave them, and hitting when classic's do. */
#include "bridge/state.h"

#include "engine/classic/angles.h"

/* Another tank's bullet gets an id below zero, so that it never equals one of the robot's. */
static int robot_id_of(const bridge *link, const bullet_state *bullet) {
    for (size_t i = 0; i < link->flying.count; i++) {
        if (link->flying.items[i].frame_id == bullet->id) {
            return link->flying.items[i].robot_id;
        }
    }
    return -bullet->id;
}

static robot_bullet translate(const bridge *link, const bullet_state *bullet, bool active) {
    return (robot_bullet){.id = robot_id_of(link, bullet),
                          .owner = bullet->owner,
                          .victim = NO_SEAT,
                          .active = active,
                          .x = bullet->x,
                          .y = bullet->y,
                          .heading = heading_of_direction(bullet->direction),
                          .power = bullet->power};
}

/* A bullet that strikes is shown where it was before the step that struck. */
static robot_bullet translate_hit(const bridge *link, const frame_event *event) {
    robot_bullet bullet = translate(link, &event->bullet, false);
    point at = point_along((point){bullet.x, bullet.y}, point_unit(event->bullet.direction),
                           royale_bullet_speed(bullet.power));
    bullet.x = at.x;
    bullet.y = at.y;
    bullet.victim = event->other;
    return bullet;
}

/* Until the robot is told of the end, the bullet flies on. */
static void hold_own_hit(bridge *link, const bullet_state *bullet, robot_event event) {
    LIST_ADD(&link->inbox.bullets, translate(link, bullet, true));
    LIST_ADD(&link->held_events, event);
}

static void observe_tank_hit(bridge *link, const frame *world, const frame_event *event) {
    if (event->seat == link->seat) {
        link->held_energy += royale_energy_gain(event->bullet.power);
        hold_own_hit(link, &event->bullet,
                     (robot_event){.type = ROBOT_BULLET_HIT,
                                   .other = event->other,
                                   .energy = bridge_energy(event->energy),
                                   .bullet = translate_hit(link, event)});
    } else if (event->other == link->seat) {
        robot_bullet bullet = translate_hit(link, event);
        double heading = heading_of_direction(world->tanks[link->seat].direction);
        link->held_energy -= event->damage;
        LIST_ADD(&link->held_events,
                 (robot_event){.type = ROBOT_HIT_BY_BULLET,
                               .bearing = classic_relative(bullet.heading + M_PI - heading),
                               .bullet = bullet});
    }
}

static void observe_bullet_hit(bridge *link, const bullet_state *own, const bullet_state *other) {
    if (own->owner == link->seat) {
        hold_own_hit(link, own,
                     (robot_event){.type = ROBOT_BULLET_HIT_BULLET,
                                   .bullet = translate(link, own, false),
                                   .other_bullet = translate(link, other, false)});
    }
}

static void observe_event(bridge *link, const frame *world, const frame_event *event) {
    bool is_own = event->seat == link->seat;
    if (event->type == EVENT_BULLET_FIRED && is_own) {
        LIST_ADD(&link->flying, (own_bullet){event->bullet.id, link->shot.bullet_id});
        link->shot.requested = false;
    } else if (event->type == EVENT_BULLET_HIT_WALL && is_own) {
        robot_bullet bullet = translate(link, &event->bullet, false);
        LIST_ADD(&link->inbox.bullets, bullet);
        LIST_ADD(&link->inbox.events, (robot_event){.type = ROBOT_BULLET_MISSED, .bullet = bullet});
    } else if (event->type == EVENT_BULLET_HIT_TANK) {
        observe_tank_hit(link, world, event);
    } else if (event->type == EVENT_BULLET_HIT_BULLET) {
        observe_bullet_hit(link, &event->bullet, &event->other_bullet);
        observe_bullet_hit(link, &event->other_bullet, &event->bullet);
    }
}

/* Both lists are in firing order, so one pass drops the bullets that have gone. */
static void follow_flying_bullets(bridge *link, const frame *world) {
    size_t kept = 0;
    size_t next = 0;
    for (size_t i = 0; i < link->flying.count; i++) {
        own_bullet known = link->flying.items[i];
        while (next < world->bullet_count && world->bullets[next].id < known.frame_id) {
            next++;
        }
        if (next < world->bullet_count && world->bullets[next].id == known.frame_id) {
            link->flying.items[kept++] = known;
            LIST_ADD(&link->inbox.bullets, translate(link, &world->bullets[next], true));
        }
    }
    link->flying.count = kept;
}

void bridge_observe_bullets(bridge *link, const frame *world) {
    for (size_t i = 0; i < world->event_count; i++) {
        observe_event(link, world, &world->events[i]);
    }
    follow_flying_bullets(link, world);
    if (link->shot.requested) { /* It was refused, but the robot already has a Bullet for it. */
        link->shot.requested = false;
        LIST_ADD(&link->inbox.bullets, (robot_bullet){.id = link->shot.bullet_id,
                                                      .victim = NO_SEAT,
                                                      .x = link->tank.x,
                                                      .y = link->tank.y});
    }
}

void bridge_release_held_events(bridge *link) {
    for (size_t i = 0; i < link->held_events.count; i++) {
        const robot_event *event = &link->held_events.items[i];
        LIST_ADD(&link->inbox.events, *event);
        if (event->type == ROBOT_BULLET_HIT || event->type == ROBOT_BULLET_HIT_BULLET) {
            LIST_ADD(&link->inbox.bullets, event->bullet);
        }
    }
    link->held_events.count = 0;
    link->held_energy = 0;
}
