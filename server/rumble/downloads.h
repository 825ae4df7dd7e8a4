/* The routes from which a RoboRumble client downloads, and standings in LiteRumble's shapes. */
#pragma once

#include "http/routes.h"

extern const route RUMBLE_DOWNLOAD_ROUTES[];
