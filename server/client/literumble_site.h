/* Fetching a LiteRumble's answers gently: one at a time, with a rest between, and with patience. */
#pragma once

#include "client/http.h"

typedef struct {
    http_client *web;
    char *base, *game; /* the second as it stands in a URL */
    int64_t next_request_ns;
} literumble_site;

/* The URL is the site's, or any of its pages'. The game is `game`, the URL's, or `usual_game`. */
literumble_site literumble_site_open(http_client *web, const char *url, const char *game,
                                     const char *usual_game);
void literumble_site_close(literumble_site *site);

/* Replaces `answer` by the rankings, or by the details of the bot with that label. */
bool literumble_site_fetch(literumble_site *site, const char *label, buffer *answer, failure *why);
