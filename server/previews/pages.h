/* The web admin's pages, with the titles and previews that chats and search engines read. */
#pragma once

#include "http/routes.h"

/* They are those of web-admin/src/main.tsx. */
extern const route_group PAGE_ROUTES[];
