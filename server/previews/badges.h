/* Pictures for wikis and READMEs: a bot's rank, and the top of a ladder. */
#pragma once

#include "http/routes.h"

extern const route BADGE_ROUTES[];
