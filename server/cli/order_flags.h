/* The flags that `queue` and `compare` share: the server, the settings and the opponents. */
#pragma once

#include "base/memory.h"
#include "cli/match_flags.h"
#include "cli/remote.h"

typedef struct {
    const char *url, *preset;
    match_settings given; /* what is not given is zero, or for the rules RULES_UNNAMED */
    LIST(const char *) against;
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
    {"against", "BOT,...", "Opponents, or a FILE.rrc. + joins a melee. It may be repeated",        \
     .parse = flag_against, .target = &(flags)},                                                   \
    {"against-ladder", "SLUG", "Opponents: a ladder's other bots, under its settings",             \
     .text = &(flags).against_ladder},                                                             \
    {"top", "N", "Only so many of those, from the top", .integer = &(flags).top,                   \
     .low = 1, .high = INT32_MAX},                                                                 \
    {"preset", "NAME", "A ladder preset's settings, such as roborumble", .text = &(flags).preset}, \
    {"rules", "NAME", RULES_HELP, .parse = flag_rules, .target = &(flags).given.rules},            \
    {"rounds", "N", "How many rounds (10)", .integer = &(flags).given.rounds,                      \
     .low = 1, .high = MATCH_MAX_ROUNDS},                                                          \
    {"size", "WxH", "The battlefield (800x600)", .parse = flag_size,                               \
     .target = &(flags).given.battlefield},                                                        \
    {"seed", "N", "Make it repeatable", .parse = flag_seed, .target = &(flags).given},             \
    {"turn-budget", "MS|off", "CPU time per turn (calibrated by the worker)",                      \
     .parse = flag_budget, .target = &(flags).given.turn_budget_ms},                               \
    {"private", NULL, "Keep the files that it uploads private (the default)",                      \
     .enabled = &(flags).is_private},                                                              \
    {"public", NULL, "Publish those", .enabled = &(flags).is_public},                              \
    {"json", NULL, "Print the server's answer as JSON", .enabled = &(flags).json},                 \
    URL_OPTION((flags).url)
// clang-format on

bool order_has_opponents(const order_flags *flags);

/* A new request, or NULL: its settings, the operands as "bots", and any "opponents". */
json_t *order_request(rest_client *server, const order_flags *flags, command_line line,
                      failure *why);

/* Ends a printed result with the rules and size of its match or batch. */
void order_print_settings(const json_t *order);
