/* A turn as a PNG or an OpenRaster file, and some turns as a GIF. */
#pragma once

#include "http/routes.h"

extern const route RASTER_ROUTES[];
