/* One entrant of ours in a game that somebody else runs, among strangers. */
#pragma once

#include "match/referee.h"
#include "wire/guest.h"

/* Its match_plan's venue is a guest_party, whose game is about to start. */
extern const referee GUEST_REFEREE;
