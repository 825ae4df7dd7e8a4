/* HTTP requests, through libcurl, for the subcommands that are clients. */
#pragma once

#include <stdio.h>

#include "base/buffer.h"
#include "base/failure.h"

typedef struct http_client http_client;

http_client *http_open(void);
void http_close(http_client *client);

typedef struct {
    const char *method, *url;
    const char *const *headers; /* a list that NULL ends; or NULL */
    bytes body;
    bool follows_redirects, accepts_compression;
    int patience_s;    /* for the whole exchange; 0 for no limit but on silence */
    size_t size_limit; /* of an answer that is kept in memory */
    FILE *sink;        /* if set, a successful answer goes there instead */
} http_request;

/* Appends the answer's body. Any status counts as an answer; without one it is unavailable. */
bool http_send(http_client *client, const http_request *request, long *status, buffer *answer,
               failure *why);

/* The seconds that the last answer's Retry-After asked for, or 0. */
int64_t http_retry_after_s(const http_client *client);

/* Fetches what a stranger's link leads to. Any status but 200 is a failure. */
bool http_download(http_client *client, const char *url, size_t size_limit, buffer *out,
                   failure *why);

/* The text as it may stand in a path or a parameter, as a new string. */
char *http_escape(const char *text);
