/* What is the same for every caller: the web admin's files, the probes, and the API's schemas. */
#pragma once

#include "http/request.h"
#include "http/routes.h"

/* Whether the path is among the web admin's. If so, it sets req->route. */
bool site_find_page(http_request *req);

/* The page that runs the web admin. `head` takes the place of its title, unless it is NULL. */
bool site_respond_page(http_request *req, int status, const char *head);

extern const route PROBE_ROUTES[];
extern const route SITE_ROUTES[];
