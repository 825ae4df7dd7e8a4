/* The routes that make, change, start and cancel tournaments, and that give their bouts. */
#pragma once

#include "http/routes.h"

extern const route TOURNAMENT_ROUTES[];
