/* Where tanks start. */
#include "engine/classic/angles.h"
#include "engine/classic/game.h"

enum { MAX_ATTEMPTS = 1000 };

static classic_pose draw_pose_within(classic_game *game, int margin) {
    const battlefield_rules *battlefield = &game->setup.battlefield;
    classic_pose pose;
    pose.position.x =
        margin + java_random_double(&game->random) * (battlefield->width - 2 * margin);
    pose.position.y =
        margin + java_random_double(&game->random) * (battlefield->height - 2 * margin);
    pose.heading = FULL_TURN_RAD * java_random_double(&game->random);
    return pose;
}

static double anywhere_along(double draw, int length) {
    return CLASSIC_TANK_HALF + draw * (length - CLASSIC_TANK_SIZE);
}

/* Near either end: a negative depth wraps round to the far one. */
static double near_an_end(double draw, int length, int border) {
    double room = length - CLASSIC_TANK_SIZE;
    double depth = (border - CLASSIC_TANK_SIZE) * (draw * 2 - 1);
    return CLASSIC_TANK_HALF + fmod(depth + room, room);
}

static classic_pose draw_sentry_pose(classic_game *game) {
    const battlefield_rules *battlefield = &game->setup.battlefield;
    double across = java_random_double(&game->random);
    double up = java_random_double(&game->random);
    double width_share = (double)battlefield->width / (battlefield->width + battlefield->height);
    classic_pose pose;
    if (java_random_double(&game->random) <= width_share) {
        pose.position.x = anywhere_along(across, battlefield->width);
        pose.position.y = near_an_end(up, battlefield->height, battlefield->sentry_border);
    } else {
        pose.position.x = near_an_end(across, battlefield->width, battlefield->sentry_border);
        pose.position.y = anywhere_along(up, battlefield->height);
    }
    pose.heading = FULL_TURN_RAD * java_random_double(&game->random);
    return pose;
}

/* `sentries` was counted as the last round ended, so the border is fair game once they all died. */
static classic_pose draw_pose(classic_game *game, const classic_tank *tank) {
    if (tank->traits.sentry) {
        return draw_sentry_pose(game);
    }
    int border = game->sentries > 0 ? game->setup.battlefield.sentry_border : 0;
    return draw_pose_within(game, border + CLASSIC_TANK_SIZE);
}

/* What a start position leaves to chance is drawn once, and holds for every round. */
void classic_settle_starts(classic_game *game) {
    for (int seat = 0; seat < game->setup.start_count; seat++) {
        const start_position *wanted = &game->setup.tanks[seat].start;
        classic_pose drawn = draw_pose_within(game, CLASSIC_TANK_SIZE);
        game->tanks[seat].kept.start = (classic_pose){
            .position.x = isnan(wanted->x) ? drawn.position.x : wanted->x,
            .position.y = isnan(wanted->y) ? drawn.position.y : wanted->y,
            .heading =
                isnan(wanted->direction) ? drawn.heading : heading_of_direction(wanted->direction),
        };
    }
}

/* Returns whether the spot is free. Tanks yet to be placed still block where they last stood. */
static bool put(classic_game *game, classic_tank *tank, classic_pose pose) {
    tank->position = pose.position;
    tank->heading = tank->gun_heading = tank->radar_heading = pose.heading;
    tank->kept.box = classic_box_around(pose.position);
    int tanks_with_boxes = game->round == 1 ? tank->seat : game->tank_count;
    for (int seat = 0; seat < tanks_with_boxes; seat++) {
        if (seat != tank->seat &&
            classic_boxes_overlap(&tank->kept.box, &game->tanks[seat].kept.box)) {
            return false;
        }
    }
    return true;
}

void classic_place_tanks(classic_game *game) {
    for (int seat = 0; seat < game->tank_count; seat++) {
        classic_tank *tank = &game->tanks[seat];
        bool placed = seat < game->setup.start_count && put(game, tank, tank->kept.start);
        for (int attempt = 0; !placed && attempt < MAX_ATTEMPTS; attempt++) {
            placed = put(game, tank, draw_pose(game, tank));
        }
    }
}
