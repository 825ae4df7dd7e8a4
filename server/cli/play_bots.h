/* The bots of a command that plays them here, from reading them to having them built. */
#pragma once

#include "cli/bot_files.h"
#include "hosts/hosts.h"

/* All zeros is an empty one. */
typedef LIST(submission) local_bots;

/* Each adds one to the list, even if it fails. */
bool local_bots_add_argument(local_bots *bots, const bot_sources *sources, const char *argument,
                             failure *why);
bool local_bots_add_named(local_bots *bots, const bot_sources *sources, bot_reference wanted,
                          failure *why);

bool local_bots_need_build(const local_bots *bots);

/* Gives a package to each that is still source. It prints the compiler's errors. */
bool local_bots_build(local_bots *bots, host_supply *supply, failure *why);

void local_bots_free(local_bots *bots);
