/* One request and its answer, as handlers see them. It belongs to its connection's thread. */
#pragma once

#include <microhttpd.h>
#include <stdatomic.h>
#include <stdio.h>

#include "base/buffer.h"
#include "base/failure.h"
#include "base/json.h"
#include "db/database.h"
#include "http/client_address.h"
#include "http/settings.h"
#include "policy/policy.h"

/* A body made piece by piece, as the client takes it. */
typedef struct {
    void *state;
    /* Appends the next piece, or nothing at the end. False breaks the connection off. */
    bool (*produce)(void *state, buffer *out);
    void (*release)(void *state);
} body_stream;

enum { REQUEST_MAX_ID_BYTES = 64 };
enum { REQUEST_MAX_IDS = 3, REQUEST_MAX_WORD_BYTES = 100, REQUEST_MAX_JSON_BYTES = 64 * 1024 };
typedef struct {
    struct MHD_Connection *connection;
    const http_settings *settings;
    const atomic_bool *stopping;
    struct client_limits *clients;

    /* The request. */
    char id[REQUEST_MAX_ID_BYTES + 1]; /* for the log */
    client_address client;
    bool is_proxied, is_limited;
    const char *method, *path;
    const struct route_group *group;
    const struct route *route;             /* the one that fits it, or NULL */
    int64_t ids[REQUEST_MAX_IDS];          /* the numbers in the path */
    char word[REQUEST_MAX_WORD_BYTES + 1]; /* and its slug, name or key */
    buffer content;                        /* the body, or the file in a multipart body */
    char *file_name;                       /* that file's, or NULL */
    json_t *json;                          /* the body, if the route takes an object */

    caller who;
    char *credential;   /* the token or cookie that they came with, or NULL */
    bool is_authorized; /* by request_authorize() */
    database *db;       /* for a write, its transaction */

    /* The answer. A handler that returns false needs to set only `why`. */
    int status;
    const char *content_type;
    buffer body;
    buffer body_to_keep;          /* in its place for a replay, if the body holds a secret */
    body_stream stream;           /* instead of the body, if `produce` is set */
    FILE *body_file;              /* instead of the body, or NULL */
    char *location, *disposition; /* headers, or NULL */
    char *allow, *cookie, *etag;
    bool replayed;
    bool may_be_cached; /* for some minutes, if it is a visitor's */
    bool may_be_framed; /* by other sites */
    bool closes;        /* the connection */
    int64_t retry_after_ns;
    bool has_failed; /* through our own fault */
    failure why;
    json_t *problem_fields; /* more for the problem document, or NULL */
} http_request;

/* For a refusal that will not be made again once so much time has passed. */
#define REFUSE_FOR(req, code, wait_ns, ...)                                                        \
    ((req)->retry_after_ns = (wait_ns), FAIL_AS(&(req)->why, code, __VA_ARGS__))

void request_free(http_request *req);

/* Both return NULL if it is absent. The parameters are valid UTF-8 by the time a handler runs. */
const char *request_header(const http_request *req, const char *name);
const char *request_parameter(const http_request *req, const char *name);

/* Each leaves *value alone if the parameter is absent. */
bool request_read_integer(http_request *req, const char *name, int64_t low, int64_t high,
                          int64_t *value);
bool request_read_bool(http_request *req, const char *name, bool *value);

/* Where the client has found this server, with no slash at the end, as a new string. */
char *request_site_url(const http_request *req);

/* Parses the body into req->json, and insists on an object. */
bool request_read_json(http_request *req);

/* Whether there is no point in keeping the client waiting: it has left, or we are stopping. */
bool request_is_abandoned(const http_request *req);

/* These return true, for a handler to return. They release their JSON, and fail if it is NULL. */
bool respond_json(http_request *req, int status, json_t *value);
bool respond_bytes(http_request *req, const char *content_type, bytes content);
bool respond_nothing(http_request *req);

/* For a large body. Gives a temporary file to write and flush, which the request closes; or NULL.
 */
FILE *respond_with_file(http_request *req, const char *content_type);

/*
 * Tags the answer by all that goes into it, and lets it be cached. If the client has it already,
 * this answers 304 and returns true.
 */
bool respond_if_held(http_request *req, const bytes *parts, size_t count);

/* Adds the fields of `secrets`. Only their hashes are stored, so a replay goes without them. */
bool respond_with_secret(http_request *req, int status, json_t *value, json_t *secrets);

#define PROBLEM_TYPE_PREFIX "urn:tankard:problem:"

/* Turns `why` into an RFC 9457 problem document, in place of any answer begun. */
void respond_problem(http_request *req);

/* Ends a write's transaction before its handler returns. It commits if the work went well. */
bool request_end_transaction(http_request *req, bool went_well);
