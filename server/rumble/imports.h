/* Taking over a LiteRumble's bots and pairings, one of its answers at a time. */
#pragma once

#include "http/routes.h"

extern const route IMPORT_ROUTES[];
