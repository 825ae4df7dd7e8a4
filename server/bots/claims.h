/* Authors' requests for the names that an import left with an admin, and the admins' answers. */
#pragma once

#include "http/routes.h"

extern const route CLAIM_ROUTES[];
