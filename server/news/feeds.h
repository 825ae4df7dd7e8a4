/* A ladder's news and a bot's, as Atom feeds (RFC 4287) and as a list. */
#pragma once

#include "http/routes.h"

extern const route FEED_ROUTES[];
