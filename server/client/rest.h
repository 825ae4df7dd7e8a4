/*
 * A client of a Tankard server's API. Paths are under /api/v1, and made as by printf. The functions
 * that return JSON return a new reference, or NULL; a refusal is a failure of the user's.
 */
#pragma once

#include "base/json.h"
#include "client/http.h"

#define REST_DEFAULT_URL "http://127.0.0.1:7650"

typedef struct {
    http_client *http;
    char *url;
    char *authorization; /* the header, or NULL */
    bool has_answered;   /* from then on, it is worth waiting for the server to come back */
} rest_client;

/* Without a URL it goes by TANKARD_URL, or else the default. The token is TANKARD_TOKEN. */
rest_client rest_open(const char *url);
void rest_close(rest_client *client);

#define REST_PATH(position) __attribute__((format(printf, position, (position) + 1)))

json_t *rest_get(rest_client *client, failure *why, const char *path, ...) REST_PATH(3);

/* All of a list's items. The path must have a query already, if only "?". */
json_t *rest_list(rest_client *client, failure *why, const char *path, ...) REST_PATH(3);

/* The first two release the body. */
json_t *rest_post(rest_client *client, json_t *body, failure *why, const char *path, ...)
    REST_PATH(4);
json_t *rest_patch(rest_client *client, json_t *body, failure *why, const char *path, ...)
    REST_PATH(4);
json_t *rest_post_file(rest_client *client, bytes file, failure *why, const char *path, ...)
    REST_PATH(4);
bool rest_delete(rest_client *client, failure *why, const char *path, ...) REST_PATH(3);

bool rest_save(rest_client *client, FILE *out, failure *why, const char *path, ...) REST_PATH(4);

bool rest_download(rest_client *client, buffer *out, failure *why, const char *path, ...)
    REST_PATH(4);
