/* Taking results out of the standings, and putting them back. Voidings may overlap. */
#pragma once

#include "http/routes.h"

extern const route VOIDING_ROUTES[];
