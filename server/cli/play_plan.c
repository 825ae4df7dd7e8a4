#include "cli/play_plan.h"

#include <math.h>
#include <stdlib.h>

#include "archive/robots_folder.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/play_remote.h"

static bool is_battle_file(const char *operand) {
    return text_has_extension(operand, ".battle");
}

/* After the --robots folders come the file's own, and those of the Robocode that it lies in. */
static bool read_battle(const char *path, bot_sources *sources, play_cast *cast, failure *why) {
    char *folder = text_folder(path);
    char *home = text_format("%s..", folder);
    text_list_add(&sources->folders, text_format("%s.", folder));
    robots_folders_of_installation(home, &sources->folders);
    buffer content = {0};
    bool is_readable = file_read(path, PROPERTIES_MAX_BYTES, &content, why);
    bool done = is_readable && battle_file_read(buffer_bytes(&content), &cast->battle, why);
    for (int i = 0; done && i < cast->battle.bot_count; i++) {
        done = local_bots_add_named(&cast->bots, sources, cast->battle.bots[i], why);
    }
    if (is_readable && !done) {
        failure_prefix(why, "%s", path);
    }
    buffer_free(&content);
    free(home);
    free(folder);
    return done;
}

static bool read_operand(const char *operand, const bot_sources *sources, play_cast *cast,
                         failure *why) {
    if (is_battle_file(operand)) {
        return FAIL(why, FAILURE_INVALID,
                    "%s: a match has one battle file at most, and it comes before any bot",
                    operand);
    }
    if (cast->bots.count == MAX_SEATS) {
        return FAIL(why, FAILURE_INVALID, "a match has room for %d bots", MAX_SEATS);
    }
    if (play_remote_is_meant(operand)) {
        play_remote_add(&cast->bots);
        return true;
    }
    return local_bots_add_argument(&cast->bots, sources, operand, why);
}

bool play_read_cast(const play_request *request, bot_sources *sources, play_cast *cast,
                    failure *why) {
    const command_line *line = &request->line;
    *cast = (play_cast){.has_battle = line->operand_count > 0 && is_battle_file(line->operands[0])};
    bool done = !cast->has_battle || read_battle(line->operands[0], sources, cast, why);
    for (int i = cast->has_battle; done && i < line->operand_count; i++) {
        done = read_operand(line->operands[i], sources, cast, why);
    }
    return done && (cast->bots.count > 0 || FAIL(why, FAILURE_INVALID, "name at least one bot"));
}

void play_free_cast(play_cast *cast) {
    local_bots_free(&cast->bots);
    battle_file_free(&cast->battle);
}

static double keep_inside(double coordinate, int battlefield_size) {
    const double half_tank = 18;
    return isnan(coordinate) ? NAN
                             : fmax(half_tank, fmin(coordinate, battlefield_size - half_tank));
}

/* Robocode accepts spare positions, and ones in a wall, so files that people have hold both. */
static void take_starts(const battle_file *battle, match_plan *plan) {
    match_settings *settings = &plan->settings;
    int seat_count = match_count_seats(plan);
    settings->start_count = battle->start_count < seat_count ? battle->start_count : seat_count;
    for (int seat = 0; seat < settings->start_count; seat++) {
        start_position start = battle->starts[seat];
        settings->starts[seat] =
            (start_position){keep_inside(start.x, settings->battlefield.width),
                             keep_inside(start.y, settings->battlefield.height), start.direction};
    }
}

static match_settings settings_of(const battle_file *battle) {
    match_settings settings = match_request_defaults();
    settings.rounds = battle->rounds;
    settings.battlefield = battle->battlefield;
    settings.hide_names = battle->hide_names;
    return settings;
}

static bool settle_rules(match_plan *plan, failure *why) {
    bool good = true;
    bool are_all_classic = true;
    for (int i = 0; good && i < plan->entrant_count; i++) {
        const bot_package *bot = plan->entrants[i];
        good = match_check_origin(&plan->settings, bot->name, bot->origin == ORIGIN_CLASSIC, why);
        are_all_classic = are_all_classic && bot->origin == ORIGIN_CLASSIC;
    }
    match_settle_rules(&plan->settings, are_all_classic);
    return good;
}

bool play_settle_plan(match_plan *plan, failure *why) {
    /* Nothing is at stake here, so the seed that we print may give away the robots' numbers. */
    plan->settings.seed_requested = true;
    return match_check_seats(&plan->settings, match_count_seats(plan), why) &&
           settle_rules(plan, why) &&
           (plan->entrant_count > 1 || plan->settings.rules == RULES_CLASSIC ||
            FAIL(why, FAILURE_INVALID, "under tank-royale rules a match needs at least 2 bots"));
}

bool play_make_plan(const play_request *request, const play_cast *cast, match_plan *plan,
                    failure *why) {
    *plan = (match_plan){.settings = cast->has_battle
                                         ? play_apply_flags(request, settings_of(&cast->battle))
                                         : request->settings};
    for (size_t i = 0; i < cast->bots.count; i++) {
        plan->entrants[plan->entrant_count++] = cast->bots.items[i].package;
    }
    if (plan->settings.start_count == 0 && match_count_seats(plan) <= MAX_SEATS) {
        take_starts(&cast->battle, plan);
    }
    return play_settle_plan(plan, why);
}
