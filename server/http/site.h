/* What is the same for every caller: the web admin's files, the probes, and the API's schemas. */
#pragma once

#include "http/request.h"
#include "http/routes.h"

/* The web admin has one page for all of its addresses. Returns its route, or NULL. */
const route *site_find_page(const http_request *req);

extern const route PROBE_ROUTES[];
extern const route SITE_ROUTES[];
