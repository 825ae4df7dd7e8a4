/* Erasing an account from every feature, while the results that others had against it stay whole.
 */
#pragma once

#include "http/routes.h"

extern const route ERASURE_ROUTES[];
