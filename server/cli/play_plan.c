#include "cli/play_plan.h"

#include <libgen.h>
#include <math.h>
#include <stdlib.h>

#include "archive/battle_file.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/play_bots.h"
#include "hosts/java.h"

static bool is_battle_file(const char *operand) {
    return text_has_extension(operand, ".battle");
}

static bool has_room(const match_plan *plan, failure *why) {
    return plan->entrant_count < MAX_SEATS ||
           FAIL(why, FAILURE_INVALID, "a match has room for %d bots", MAX_SEATS);
}

static bool add_entrant(match_plan *plan, const bot_package *bot) {
    if (bot != NULL) {
        plan->entrants[plan->entrant_count++] = bot;
    }
    return bot != NULL;
}

static int count_seats(const match_plan *plan) {
    int count = 0;
    for (int i = 0; i < plan->entrant_count; i++) {
        count += plan->entrants[i]->member_count;
    }
    return count;
}

static bool add_operands(const play_request *request, const bot_sources *sources, int first,
                         match_plan *plan, failure *why) {
    for (int i = first; i < request->line.operand_count; i++) {
        const char *operand = request->line.operands[i];
        if (is_battle_file(operand)) {
            return FAIL(why, FAILURE_INVALID,
                        "%s: a match has one battle file at most, and it comes before any bot",
                        operand);
        }
        if (!has_room(plan, why) || !add_entrant(plan, play_load_bot(sources, operand, why))) {
            return false;
        }
    }
    return true;
}

/* Without --robots: beside the file, or where Robocode keeps them, beside its `battles` folder. */
static bool add_battle_bots(const battle_file *battle, const char *path, bot_sources sources,
                            match_plan *plan, failure *why) {
    char *copy = text_copy(path);
    const char *beside = dirname(copy);
    char *installed = text_format("%s/../robots", beside);
    if (sources.folder_count == 0) {
        sources.folders[0] = beside;
        sources.folders[1] = installed;
        sources.folder_count = file_is_folder(installed) ? 2 : 1;
    }
    bool done = true;
    for (int i = 0; done && i < battle->bot_count; i++) {
        done = add_entrant(plan, play_find_bot(&sources, battle->bots[i], why));
    }
    free(installed);
    free(copy);
    return done;
}

static double keep_inside(double coordinate, int battlefield_size) {
    const double half_tank = 18;
    return isnan(coordinate) ? NAN
                             : fmax(half_tank, fmin(coordinate, battlefield_size - half_tank));
}

/* Robocode accepts spare positions, and ones in a wall, so files that people have hold both. */
static void take_starts(const battle_file *battle, match_plan *plan) {
    match_settings *settings = &plan->settings;
    int seat_count = count_seats(plan);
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

static bool plan_battle(const play_request *request, const bot_sources *sources, match_plan *plan,
                        failure *why) {
    const char *path = request->line.operands[0];
    buffer content = {0};
    battle_file battle = {0};
    bool readable = file_read(path, PROPERTIES_MAX_BYTES, &content, why);
    bool done = readable && battle_file_read(buffer_bytes(&content), &battle, why) &&
                add_battle_bots(&battle, path, *sources, plan, why);
    if (readable && !done) {
        failure_prefix(why, "%s", path);
    }
    done = done && add_operands(request, sources, 1, plan, why);
    if (done) {
        plan->settings = play_apply_flags(request, settings_of(&battle));
        if (plan->settings.start_count == 0) {
            take_starts(&battle, plan);
        }
    }
    battle_file_free(&battle);
    buffer_free(&content);
    return done;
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

bool play_make_plan(const play_request *request, match_plan *plan, failure *why) {
    *plan = (match_plan){.settings = request->settings};
    java_runtime java;
    if (!java_find(&java, why)) {
        return false;
    }
    const char *folder = request->robots_folder;
    if (folder != NULL && !file_is_folder(folder)) {
        return FAIL(why, FAILURE_NOT_FOUND, "--robots: there is no folder %s", folder);
    }
    bot_sources sources = {java.release, folder != NULL, {folder}};
    bool from_file = request->line.operand_count > 0 && is_battle_file(request->line.operands[0]);
    bool has_bots = from_file ? plan_battle(request, &sources, plan, why)
                              : add_operands(request, &sources, 0, plan, why);
    /* Nothing is at stake here, so the seed that we print may give away the robots' numbers. */
    plan->settings.seed_requested = true;
    return has_bots &&
           match_check_settings(&plan->settings, plan->entrant_count, count_seats(plan), why) &&
           settle_rules(plan, why);
}

void play_free_plan(match_plan *plan) {
    for (int i = 0; i < plan->entrant_count; i++) {
        package_free((bot_package *)plan->entrants[i]);
    }
    plan->entrant_count = 0;
}
