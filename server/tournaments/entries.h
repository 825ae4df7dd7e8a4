/* The routes under /tournaments/{slug}/entries. */
#pragma once

#include "http/routes.h"

extern const route TOURNAMENT_ENTRY_ROUTES[];
