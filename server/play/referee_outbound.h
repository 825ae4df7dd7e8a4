/* One entrant of ours in a game that somebody else runs, among strangers. */
#pragma once

#include "play/referee.h"
#include "wire/outbound_bot.h"

/* Its match_plan's venue is a outbound_bot, whose game is about to start. */
extern const referee OUTBOUND_REFEREE;
