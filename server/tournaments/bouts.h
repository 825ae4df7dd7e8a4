/* A tournament's bouts and standings as each reader may see them, and revealing them. */
#pragma once

#include "http/routes.h"

extern const route BOUT_ROUTES[];
