/* Parsers of the flags that say how a match is played, for a command_option's `parse`. */
#pragma once

#include "play/settings.h"

#define RULES_HELP "classic or tank-royale (classic if all the bots are classic robots)"

bool flag_rules(const char *value, void *target, failure *why);  /* into a rule_set */
bool flag_size(const char *value, void *target, failure *why);   /* battlefield_rules */
bool flag_seed(const char *value, void *target, failure *why);   /* match_settings */
bool flag_number(const char *value, void *target, failure *why); /* a double */
bool flag_budget(const char *value, void *target, failure *why); /* a double */
bool flag_start(const char *value, void *target, failure *why);  /* match_settings */

bool flag_folder(const char *value, void *folders, failure *why); /* adds to a text_list */

/* A row for a command's table of options. */
// clang-format off
#define ROBOTS_OPTION(folders)                                                                     \
    {"robots", "DIR", "Where to look for bots that are given by name; may be repeated",            \
     .parse = flag_folder, .target = &(folders)}
// clang-format on
