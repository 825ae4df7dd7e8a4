/* Handing a bot in to a tournament, and practising for it. */
#pragma once

#include "http/routes.h"

extern const route TOURNAMENT_ENTRY_ROUTES[];
