/* LiteRumble's JSON answers and its old links, so that what was made for it goes on working. */
#pragma once

#include "http/routes.h"

extern const route LITERUMBLE_KEY_ROUTES[];
extern const route LITERUMBLE_LINK_ROUTES[];
