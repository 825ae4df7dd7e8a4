/* Keeping a bot, a name or an account's bots off a ladder. ladder_put_entry() enforces it. */
#pragma once

#include "http/routes.h"

extern const route BAN_ROUTES[];
