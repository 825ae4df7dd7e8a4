/* The routes that give a ladder's tables, and the one that sums them anew. */
#pragma once

#include "http/routes.h"

extern const route STANDINGS_ROUTES[];
