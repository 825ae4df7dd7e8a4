/* The pictures that stand beside links in chats. Each shows only what a visitor may see. */
#pragma once

#include "http/routes.h"

enum { PREVIEW_WIDTH = 1200, PREVIEW_HEIGHT = 630 };

extern const route PREVIEW_ROUTES[];
