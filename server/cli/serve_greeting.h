/* What `tankard serve` prints once it is ready. Scripts read the URL from it. */
#pragma once

#include "db/database.h"

typedef struct {
    const char *url, *ws_url;
    const char *site_url;   /* where a browser finds it */
    const char *made_token; /* the admin's, if this start made one */
    bool has_given_token;
    bool suggests_commands, gives_link;
} greeting;

void serve_greet(database *db, const greeting *facts);
