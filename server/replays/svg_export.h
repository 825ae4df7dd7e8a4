/* The routes that draw frames as SVG, singly or in a zip. */
#pragma once

#include "http/routes.h"

extern const route SVG_ROUTES[];
