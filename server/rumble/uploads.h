/* The routes to which a RoboRumble client uploads. */
#pragma once

#include "http/routes.h"

extern const route RUMBLE_UPLOAD_ROUTES[];
