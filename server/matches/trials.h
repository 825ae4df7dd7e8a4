/* Trials, in which a new bot plays a short match against itself. */
#pragma once

#include "base/failure.h"
#include "bots/bots.h"
#include "db/database.h"
#include "matches/queue.h"

/* Does nothing for a bot that has had one, or a team so large that two do not fit in a match. */
bool trial_queue(database *transaction, const bot_record *bot, failure *why);

/* A step in sealing a result. It does nothing to other matches. */
bool trial_record_findings(database *transaction, const finished_match *match, failure *why);
