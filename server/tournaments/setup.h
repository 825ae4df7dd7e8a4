/* Making, changing, copying, rehearsing, starting, cancelling and deleting a tournament. */
#pragma once

#include "http/routes.h"

extern const route TOURNAMENT_SETUP_ROUTES[];
