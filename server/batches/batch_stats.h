/* The statistics of a batch's matches: summed, or for a comparison pair by pair. */
#pragma once

#include "http/routes.h"

extern const route BATCH_STATS_ROUTES[];
