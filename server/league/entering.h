/* Who may enter which bot where. */
#pragma once

#include "store/bots.h"
#include "store/ladders.h"

/* For ladders and tournaments alike. Admins may enter any bot, even where it is not `open`. */
bool entering_check(const caller *who, const bot_record *bot, const contest *terms, bool open,
                    failure *why);

/* Other versions of the bot retire, unless `replace` is false; only an admin may leave them. */
bool entering_ladder(store *transaction, const caller *who, ladder_record *ladder,
                     const bot_record *bot, bool replace, failure *why);
