#include "play/roster.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"

static void take_seats(roster *list, int side, bool has_sentries) {
    const match_settings *settings = &list->plan->settings;
    const bot_package *bot = list->plan->entrants[side];
    for (int i = 0; i < bot->member_count; i++) {
        int seat = list->setup.seat_count++;
        tank_setup *tank = &list->setup.tanks[seat];
        *tank = (tank_setup){.side = side,
                             .in_team = bot->kind == PACKAGE_TEAM,
                             .gives_intents = bot->origin != ORIGIN_CLASSIC,
                             .traits = bot->members[i].traits,
                             .start = {NAN, NAN, NAN}};
        tank->traits.sentry &= has_sentries;
        if (seat < settings->start_count) {
            tank->start = settings->starts[seat];
        }
        list->robots[seat] = &bot->members[i];
    }
}

static char *versioned(const char *name, const char *version) {
    return text_format("%s%s%s", name, version[0] == '\0' ? "" : " ", version);
}

static char *numbered(char *name, int number) {
    char *result = text_format("%s (%d)", name, number);
    free(name);
    return result;
}

/* Copies of one robot are told apart by a number. */
static char *name_seat(const roster *list, int seat) {
    const package_member *robot = list->robots[seat];
    int copies = 0;
    int number = 0;
    for (int other = 0; other < list->setup.seat_count; other++) {
        copies += text_equal(list->robots[other]->class_name, robot->class_name) &&
                  text_equal(list->robots[other]->version, robot->version);
        number = other == seat ? copies : number;
    }
    char *name = versioned(robot->class_name, robot->version);
    return copies > 1 ? numbered(name, number) : name;
}

static void name_everyone(roster *list) {
    int teams = 0;
    for (int seat = 0; seat < list->setup.seat_count; seat++) {
        const tank_setup *tank = &list->setup.tanks[seat];
        const bot_package *bot = list->plan->entrants[tank->side];
        list->names[seat] = name_seat(list, seat);
        if (list->side_names[tank->side] == NULL) {
            list->side_names[tank->side] =
                tank->in_team ? numbered(versioned(bot->name, bot->version), ++teams)
                              : text_copy(list->names[seat]);
        }
    }
}

void roster_init(roster *list, const match_plan *plan, bool has_sentries) {
    const match_settings *settings = &plan->settings;
    *list = (roster){
        .plan = plan,
        .setup = {.battlefield = settings->battlefield,
                  .rounds = settings->rounds,
                  .seed = (uint64_t)settings->seed,
                  .start_count = settings->start_count},
    };
    for (int side = 0; side < plan->entrant_count; side++) {
        take_seats(list, side, has_sentries);
    }
    name_everyone(list);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        snprintf(list->disguises[seat], sizeof list->disguises[seat], "#%d", seat);
    }
}

void roster_describe(const roster *list, wire_game *game) {
    const game_setup *setup = &list->setup;
    *game = (wire_game){.battlefield = setup->battlefield,
                        .rounds = setup->rounds,
                        .debug = list->plan->settings.debug,
                        .turn_timeout_ms = list->plan->settings.turn_timeout_ms,
                        .seat_count = setup->seat_count};
    for (int seat = 0; seat < setup->seat_count; seat++) {
        const tank_setup *tank = &setup->tanks[seat];
        const bot_package *bot = list->plan->entrants[tank->side];
        game->players[seat] = (wire_player){.name = list->robots[seat]->class_name,
                                            .version = list->robots[seat]->version,
                                            .author = bot->author,
                                            .battle_name = list->names[seat],
                                            .team_name = tank->in_team ? bot->name : NULL,
                                            .team_version = bot->version,
                                            .side = tank->side,
                                            .droid = tank->traits.droid};
    }
}

void roster_free(roster *list) {
    for (int i = 0; i < MAX_SEATS; i++) {
        free(list->names[i]);
        free(list->side_names[i]);
    }
}

void roster_brief(const roster *list, int seat, uint64_t random_seed, briefing *brief) {
    const game_setup *setup = &list->setup;
    const match_settings *settings = &list->plan->settings;
    *brief = (briefing){.seat = seat,
                        .seat_count = setup->seat_count,
                        .in_team = setup->tanks[seat].in_team,
                        .debug = settings->debug,
                        .rounds = setup->rounds,
                        .battlefield = setup->battlefield,
                        .random_seed = random_seed,
                        .robot = list->robots[seat]};
    brief->saved_data =
        saved_data_of(&list->plan->saved_data[setup->tanks[seat].side], brief->robot->class_name);
    for (int other = 0; other < setup->seat_count; other++) {
        bool teammate = setup->tanks[other].side == setup->tanks[seat].side;
        brief->seats[other] = (briefing_seat){
            .name = settings->hide_names && !teammate ? list->disguises[other] : list->names[other],
            .class_name = teammate ? list->robots[other]->class_name : "",
            .teammate = teammate,
            .sentry = setup->tanks[other].traits.sentry,
        };
    }
    /* How many strangers there are shows only once the game is under way. */
    for (; list->plan->has_strangers && brief->seat_count < MAX_SEATS; brief->seat_count++) {
        brief->seats[brief->seat_count] =
            (briefing_seat){.name = list->disguises[brief->seat_count], .class_name = ""};
    }
}
