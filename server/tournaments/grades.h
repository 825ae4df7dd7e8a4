/* What an organiser takes away: each person's results, and their source. */
#pragma once

#include "http/routes.h"

extern const route GRADE_ROUTES[];
