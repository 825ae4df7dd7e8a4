/* A tournament's roster: importing it, joining it by a link, and its people's sign-in links. */
#pragma once

#include "http/routes.h"

extern const route MEMBER_ROUTES[];
