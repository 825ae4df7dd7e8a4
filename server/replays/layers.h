/* The routes that serve a round as layered frames, and its timeline. */
#pragma once

#include "http/routes.h"

extern const route LAYER_ROUTES[];
