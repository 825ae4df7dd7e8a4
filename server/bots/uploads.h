/* POST /bots, in all its forms, and a remote bot's secret. */
#pragma once

#include "bots/builds.h"

typedef struct {
    trial_queuer *queue_trial;
} upload_hooks;

extern const route UPLOAD_ROUTES[];
