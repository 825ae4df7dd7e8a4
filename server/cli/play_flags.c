#include "cli/play_flags.h"

#include <limits.h>

#include "base/memory.h"
#include "cli/host_options.h"
#include "cli/match_flags.h"

static command_line parse_into(play_request *request, int argc, char **argv) {
    match_settings *settings = &request->settings;
    battlefield_rules *battlefield = &settings->battlefield;
    const command_option options[] = {
        {"rules", "NAME", RULES_HELP, .parse = flag_rules, .target = &settings->rules},
        {"rounds", "N", "How many rounds (10)", .integer = &settings->rounds, .low = 1,
         .high = MATCH_MAX_ROUNDS},
        {"size", "WxH", "The battlefield (800x600)", .parse = flag_size, .target = battlefield},
        {"seed", "N", "Repeat the match that printed this seed", .parse = flag_seed,
         .target = settings},
        {"turn-budget", "MS|off", "CPU time per turn (calibrated to this machine)",
         .parse = flag_budget, .target = &settings->turn_budget_ms},
        {"start", "X,Y,DEGREES", "Where the next seat starts; ? leaves a value to chance",
         .parse = flag_start, .target = settings},
        {"gun-cooling", "RATE", "Heat lost per turn (0.1)", .parse = flag_number,
         .target = &battlefield->gun_cooling},
        {"inactivity-turns", "N", "Quiet turns before all lose energy (450)",
         .integer = &battlefield->inactivity_turns, .high = INT_MAX},
        {"sentry-border", "N", "Width of the sentries' zone, under classic rules (100)",
         .integer = &battlefield->sentry_border, .high = INT_MAX},
        {"hide-names", NULL, "Robots see their enemies as #SEAT", .enabled = &settings->hide_names},
        {"turn-timeout", "MS", "CPU time per turn for Tank Royale bots (30)",
         .integer = &settings->turn_timeout_ms, .high = INT_MAX},
        HOST_OPTIONS(request->supply),
        ROBOTS_OPTION(request->robots_folders),
        {"memory", "DIR", "Keep what robots save there, from match to match",
         .text = &request->outputs.memory_folder},
        OUTPUT_OPTIONS(request->outputs, *settings),
    };
    const command_syntax syntax = {
        .name = "play",
        .operands = "BOT...",
        .description =
            "Plays one match here and now, with no server and no database.\n"
            "A BOT is a Java file, a jar, a team file, a project's folder or zip, a Tank\n"
            "Royale bot's folder or zip, or a name such as sample.Walls.\n"
            "The BOT \"remote\" waits for a Tank Royale bot that you start yourself.\n"
            "Write FILE:NAME to choose among several bots in a file or a folder.\n"
            "A classic FILE.battle may stand first, in place of bots: it brings its robots\n"
            "and its settings, and options override those.\n"
            "With one BOT and RoboRunner's FILE.rrc, it plays each battle of that challenge once.",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    return options_parse(&syntax, argc, argv);
}

play_request play_parse_flags(int argc, char **argv) {
    play_request request = {
        .settings = match_request_defaults(),
        .supply = {.robot_memory_mb = HOSTS_DEFAULT_ROBOT_MEMORY_MB, .is_quiet = true},
        .argc = argc,
        .argv = argv};
    request.line = parse_into(&request, argc, argv);
    return request;
}

match_settings play_apply_flags(const play_request *request, match_settings settings) {
    play_request again = {.settings = settings};
    parse_into(&again, request->argc, request->argv);
    text_list_free(&again.robots_folders);
    return again.settings;
}
