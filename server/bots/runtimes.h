/* The runtimes for hosted bots that this server's workers have. */
#pragma once

#include "archive/submission.h"
#include "http/routes.h"

/*
 * If no worker has what the bot needs, it is refused if it must be built, and otherwise its notice
 * says so.
 */
bool runtimes_check(database *db, submission *bot, failure *why);

extern const route RUNTIME_ROUTES[];
