/* The routes by which admins keep webhooks, and read their logs. */
#pragma once

#include "http/routes.h"

extern const route WEBHOOK_ROUTES[];
