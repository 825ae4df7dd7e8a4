/* The routes that stream a match's frames: as JSON, and in Tank Royale's recording format. */
#pragma once

#include "http/routes.h"

extern const route FRAME_ROUTES[];
