/* The URLs of servers, taken apart by libcurl. */
#pragma once

#include <stdbool.h>

enum { URL_MAX_BYTES = 500 };

typedef struct {
    char scheme[8];                 /* in lower case */
    char host[256];                 /* likewise, and ASCII; an IPv6 address is in brackets */
    int port;                       /* 0 if none is given */
    char target[URL_MAX_BYTES + 1]; /* the path, from its slash, and any query */
} url_parts;

/* False if it is malformed or too long, or has a user's name or a fragment. */
bool url_parse(const char *url, url_parts *parts);
