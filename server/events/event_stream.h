/* The route that streams events to clients, as server-sent events. */
#pragma once

#include "http/routes.h"

extern const route EVENT_ROUTES[];
