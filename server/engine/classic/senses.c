/* What tanks learn of each other once all have moved: radar contacts and team messages. */
#include "engine/classic/angles.h"
#include "engine/classic/game.h"

static void report_contact(classic_game *game, const classic_tank *tank,
                           const classic_tank *other) {
    classic_tell(game, tank,
                 &(robot_event){.type = ROBOT_SCANNED,
                                .other = other->seat,
                                .energy = other->energy,
                                .dx = other->position.x - tank->position.x,
                                .dy = other->position.y - tank->position.y,
                                .own_heading = tank->heading,
                                .heading = other->heading,
                                .velocity = other->velocity});
    LIST_ADD(&game->events, (frame_event){.type = EVENT_SCANNED,
                                          .seat = tank->seat,
                                          .other = other->seat,
                                          .energy = other->energy,
                                          .x = other->position.x,
                                          .y = other->position.y,
                                          .direction = direction_of_heading(other->heading),
                                          .speed = other->velocity});
}

static void scan(classic_game *game, classic_tank *tank, const int *seats) {
    tank->may_be_assisted =
        tank->scanning && tank->began_aligned && tank->gun_heading == tank->radar_heading;
    if (!tank->scanning || tank->traits.droid) {
        return;
    }
    tank->sweep_angle = classic_relative(tank->radar_heading - tank->sweep_start);
    classic_sweep sweep = classic_sweep_from(tank->position, tank->sweep_start, tank->sweep_angle);
    for (int i = 0; i < game->tank_count; i++) {
        const classic_tank *other = &game->tanks[seats[i]];
        if (other != tank && other->alive && classic_sweep_touches(&sweep, &other->kept.box)) {
            report_contact(game, tank, other);
        }
    }
}

static void send_messages(classic_game *game, const classic_tank *sender) {
    if (sender->orders.message_count == 0 || !game->setup.tanks[sender->seat].in_team) {
        return;
    }
    for (int seat = 0; seat < game->tank_count; seat++) {
        const classic_tank *tank = &game->tanks[seat];
        if (classic_are_allies(tank, sender) && tank->alive && !tank->retired) {
            robot_inbox_add_messages(&game->inboxes[seat], seat, sender->seat, &sender->orders);
        }
    }
}

void classic_scan_and_talk(classic_game *game) {
    int scanners[MAX_SEATS];
    int targets[MAX_SEATS];
    classic_shuffle_seats(game, scanners);
    for (int i = 0; i < game->tank_count; i++) {
        classic_tank *tank = &game->tanks[scanners[i]];
        classic_shuffle_seats(game, targets);
        tank->sweep_angle = 0;
        if (tank->alive) {
            scan(game, tank, targets);
            send_messages(game, tank);
        }
        tank->orders.message_count = 0;
    }
}
