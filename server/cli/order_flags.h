/* The flags that `queue`, `compare` and `testbed` share: the server, the settings and the
 * opponents. */
#pragma once

#include "base/memory.h"
#include "cli/match_flags.h"
#include "cli/opponents.h"
#include "cli/remote.h"

typedef struct {
    const char *url, *preset;
    match_settings given; /* rounds, a size or a seed that is not given is zero */
    text_list against;
    const char *against_ladder;
    int top;
    bot_sources sources;
    bool is_private, is_public, json;
} order_flags;

order_flags order_no_flags(void);
void order_flags_free(order_flags *flags);

bool flag_against(const char *value, void *flags, failure *why);

/* Rows for a command's table of options. */
// clang-format off
#define ORDER_OPTIONS(flags)                                                                       \
    {"against", "BOT,...", "Opponents, a folder of them, or a FILE.rrc. + joins a melee",          \
     .parse = flag_against, .target = &(flags)},                                                   \
    ROBOTS_OPTION((flags).sources.folders),                                                        \
    {"preset", "NAME", "A ladder preset's settings, such as roborumble", .text = &(flags).preset}, \
    {"rules", "NAME", RULES_HELP, .parse = flag_rules, .target = &(flags).given.rules},            \
    {"rounds", "N", "How many rounds (10)", .integer = &(flags).given.rounds,                      \
     .low = 1, .high = MATCH_MAX_ROUNDS},                                                          \
    {"size", "WxH", "The battlefield (800x600)", .parse = flag_size,                               \
     .target = &(flags).given.battlefield},                                                        \
    {"seed", "N", "The number that the matches' seeds follow from", .parse = flag_seed,            \
     .target = &(flags).given},                                                                    \
    {"turn-budget", "MS|off", "CPU time per turn (calibrated to the machine that plays)",          \
     .parse = flag_budget, .target = &(flags).given.turn_budget_ms},                               \
    {"json", NULL, "Print the answer as JSON", .enabled = &(flags).json}

#define SERVER_ORDER_OPTIONS(flags)                                                                \
    URL_OPTION((flags).url),                                                                       \
    {"against-ladder", "SLUG", "Opponents: a ladder's other bots, under its settings",             \
     .text = &(flags).against_ladder},                                                             \
    {"top", "N", "Only so many of those, from the top", .integer = &(flags).top,                   \
     .low = 1, .high = INT32_MAX},                                                                 \
    {"private", NULL, "Keep the files that it uploads private (the default)",                      \
     .enabled = &(flags).is_private},                                                              \
    {"public", NULL, "Publish those", .enabled = &(flags).is_public}
// clang-format on

bool order_has_opponents(const order_flags *flags);

/* A new request, or NULL: its settings, the operands as "bots", and any "opponents". */
json_t *order_request(rest_client *server, const order_flags *flags, command_line line,
                      failure *why);

/* The settings for playing here: the flags', over the preset's, over the challenge's. */
bool order_settings(const order_flags *flags, const challenge *file, match_settings *settings,
                    failure *why);

/* Ends a printed result with the rules and size of its match or batch. */
void order_print_settings(const json_t *order);
