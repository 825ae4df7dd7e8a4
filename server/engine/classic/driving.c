/* Each tank's move: turning, driving, and running into walls and other tanks. */
#include "engine/classic/angles.h"
#include "engine/classic/game.h"

enum { MAX_TURNS_WITH_SENTRIES = 50000 };

/* Negative zero, because that is the bearing classic reports for driving due north into a wall. */
static const double NORTH = -0.0;
static const double EAST = M_PI / 2;
static const double SOUTH = M_PI;
static const double WEST = 3 * M_PI / 2;

/* A wall that a tank has entered: which way it lies, and the way back out. */
typedef struct {
    double heading;
    classic_point correction;
} wall_contact;

static void refresh_box(classic_tank *tank) {
    tank->kept.box = classic_box_around(tank->position);
}

static void halt(classic_tank *tank) {
    tank->velocity = 0;
    tank->orders.remaining.distance = 0;
}

static void turn(classic_tank *tank) {
    bool body_turns = !tank->rammed && tank->orders.remaining.body_turn != 0;
    double limit = body_turns ? motion_body_turn_limit(&tank->orders, tank->velocity) : 0;
    motion_turns turns = motion_turn(&tank->orders, limit);
    if (body_turns) {
        double heading = tank->heading + turns.body;
        bool finished = tank->orders.remaining.body_turn == 0;
        tank->heading = finished ? classic_snap(heading) : classic_absolute(heading);
    }
    tank->gun_heading = classic_absolute(tank->gun_heading + turns.body + turns.gun);
    tank->radar_heading =
        classic_absolute(tank->radar_heading + turns.body + turns.gun + turns.radar);
    tank->turns = turns;
}

static void step(classic_tank *tank, double length) {
    tank->position.x += length * sin(tank->heading);
    tank->position.y += length * cos(tank->heading);
}

static void advance(classic_tank *tank) {
    tank->velocity = motion_next_velocity(&tank->orders, tank->velocity);
    motion_advance(&tank->orders, tank->velocity, &tank->kept.overshooting);
    if (tank->velocity != 0) {
        step(tank, tank->velocity);
        refresh_box(tank);
    }
}

/* Stretches the correction so that the tank backs out along its path and does not slide. */
static void back_out(classic_tank *tank, classic_point by) {
    if (fmod(tank->heading, M_PI / 2) != 0) {
        double slope = tan(tank->heading);
        if (by.x != 0 && (by.y == 0 || fabs(by.x / slope) > fabs(by.y))) {
            by.y = by.x / slope;
        } else if (by.x == 0 || fabs(by.y * slope) > fabs(by.x)) {
            by.x = by.y * slope;
        }
    }
    tank->position.x += by.x;
    tank->position.y += by.y;
}

static void crash(classic_game *game, classic_tank *tank, double wall_heading) {
    if (tank->traits.advanced) {
        classic_set_energy(tank, tank->energy - fmax(fabs(tank->velocity) / 2 - 1, 0));
    }
    refresh_box(tank);
    halt(tank);
    double bearing = classic_relative(wall_heading - tank->heading);
    classic_tell(game, tank, &(robot_event){.type = ROBOT_HIT_WALL, .bearing = bearing});
    LIST_ADD(&game->events, (frame_event){.type = EVENT_TANK_HIT_WALL, .seat = tank->seat});
}

static classic_box battlefield_inset_by(const classic_game *game, int margin) {
    const battlefield_rules *battlefield = &game->setup.battlefield;
    return (classic_box){margin, battlefield->width - margin, margin, battlefield->height - margin};
}

static void stop_at_walls(classic_game *game, classic_tank *tank) {
    classic_box field = battlefield_inset_by(game, CLASSIC_TANK_HALF);
    classic_point inside = classic_nearest_in_box(&field, tank->position);
    classic_point correction = {inside.x - tank->position.x, inside.y - tank->position.y};
    if (correction.x == 0 && correction.y == 0) {
        return;
    }
    double wall_heading = correction.x > 0 ? WEST : EAST;
    if (correction.y != 0) {
        wall_heading = correction.y > 0 ? SOUTH : NORTH;
    }
    back_out(tank, correction);
    tank->position = classic_nearest_in_box(&field, tank->position);
    crash(game, tank, wall_heading);
}

/* An edge holds only against one step's depth, so a sentry that starts further in roams free. */
static bool find_border_contact(const classic_box *zone, classic_point at, wall_contact *contact) {
    if (at.x <= zone->left || at.x >= zone->right || at.y <= zone->bottom || at.y >= zone->top) {
        return false;
    }
    const wall_contact edges[] = {
        {EAST, {zone->left - at.x, 0}},
        {WEST, {zone->right - at.x, 0}},
        {NORTH, {0, zone->bottom - at.y}},
        {SOUTH, {0, zone->top - at.y}},
    };
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        if (fabs(edges[i].correction.x + edges[i].correction.y) <= ROBOT_MAX_SPEED) {
            *contact = edges[i];
            return true;
        }
    }
    return false;
}

/* This also pulls in a value that is well outside, so a sentry can jump along the border. */
static double onto_edge(double value, double low, double high) {
    if (value - low <= ROBOT_MAX_SPEED) {
        return low;
    }
    return high - value <= ROBOT_MAX_SPEED ? high : value;
}

static void stop_at_sentry_border(classic_game *game, classic_tank *tank) {
    classic_box zone =
        battlefield_inset_by(game, game->setup.battlefield.sentry_border - CLASSIC_TANK_HALF);
    wall_contact contact;
    if (tank->traits.sentry && find_border_contact(&zone, tank->position, &contact)) {
        back_out(tank, contact.correction);
        tank->position.x = onto_edge(tank->position.x, zone.left, zone.right);
        tank->position.y = onto_edge(tank->position.y, zone.bottom, zone.top);
        crash(game, tank, contact.heading);
    }
}

static void report_ram(classic_game *game, const classic_tank *hearer, const classic_tank *other,
                       classic_point towards_victim, bool at_fault) {
    classic_tell(game, hearer,
                 &(robot_event){.type = at_fault ? ROBOT_HIT_ROBOT : ROBOT_WAS_RAMMED,
                                .other = other->seat,
                                .at_fault = at_fault,
                                .energy = other->energy,
                                .dx = towards_victim.x,
                                .dy = towards_victim.y,
                                .own_heading = hearer->heading});
    LIST_ADD(&game->events, (frame_event){.type = EVENT_TANK_HIT_TANK,
                                          .seat = hearer->seat,
                                          .other = other->seat,
                                          .rammed = at_fault,
                                          .energy = other->energy,
                                          .x = other->position.x,
                                          .y = other->position.y});
}

static bool is_driving_towards(const classic_tank *tank, classic_point offset) {
    double off_course = fabs(classic_relative(atan2(offset.x, offset.y) - tank->heading));
    return tank->velocity > 0 ? off_course < M_PI / 2 : off_course > M_PI / 2;
}

/* The rammer's box stays where the two met until every tank has moved. */
static bool ram(classic_game *game, classic_tank *tank, classic_tank *victim) {
    classic_point offset = {victim->position.x - tank->position.x,
                            victim->position.y - tank->position.y};
    if (!classic_boxes_overlap(&tank->kept.box, &victim->kept.box) ||
        !is_driving_towards(tank, offset)) {
        return false;
    }
    step(tank, -tank->velocity);
    halt(tank);
    classic_change_energy(game, tank, -CLASSIC_RAM_DAMAGE);
    classic_change_energy(game, victim, -CLASSIC_RAM_DAMAGE);
    if (victim->energy == 0) {
        classic_kill(game, victim);
    }
    classic_score_ram(game, tank, victim);
    report_ram(game, tank, victim, offset, true);
    report_ram(game, victim, tank, offset, false);
    return true;
}

static void stop_at_tanks(classic_game *game, classic_tank *tank, const int *seats) {
    tank->rammed = false;
    for (int i = 0; i < game->tank_count && tank->velocity != 0; i++) {
        classic_tank *other = &game->tanks[seats[i]];
        tank->rammed = other != tank && other->alive && ram(game, tank, other);
    }
}

static void drive(classic_game *game, classic_tank *tank, const int *seats) {
    classic_pose before = {tank->position, tank->heading};
    double gun_before = tank->gun_heading;
    tank->sweep_start = tank->radar_heading;
    tank->began_aligned = tank->gun_heading == tank->radar_heading;

    tank->gun_heat = fmax(tank->gun_heat - game->setup.battlefield.gun_cooling, 0);
    turn(tank);
    advance(tank);
    stop_at_walls(game, tank);
    stop_at_sentry_border(game, tank);
    stop_at_tanks(game, tank, seats);

    bool moved = tank->position.x != before.position.x || tank->position.y != before.position.y;
    bool turned = tank->heading != before.heading || tank->gun_heading != gun_before ||
                  tank->radar_heading != tank->sweep_start;
    tank->scanning = tank->orders.scan || moved || turned;
}

/*
 * A sentry gains energy even from hits that do no harm, and each of its shots counts as activity.
 * In classic that can keep a round going for ever, so the second test is our own.
 */
static bool is_time_to_zap(const classic_game *game) {
    return game->idle_turns > game->setup.battlefield.inactivity_turns ||
           (game->sentries > 0 && game->turn > MAX_TURNS_WITH_SENTRIES);
}

void classic_drive_tanks(classic_game *game) {
    /* Settled first: a ram or a death during this step does not spare those who move later. */
    bool zaps = is_time_to_zap(game);
    int drivers[MAX_SEATS];
    int obstacles[MAX_SEATS];
    classic_shuffle_seats(game, drivers);
    for (int i = 0; i < game->tank_count; i++) {
        classic_tank *tank = &game->tanks[drivers[i]];
        classic_shuffle_seats(game, obstacles);
        if (tank->alive) {
            drive(game, tank, obstacles);
            if (zaps) {
                classic_zap(game, tank);
            }
        }
    }
    for (int seat = 0; seat < game->tank_count; seat++) {
        if (game->tanks[seat].alive && game->tanks[seat].rammed) {
            refresh_box(&game->tanks[seat]);
        }
    }
}
