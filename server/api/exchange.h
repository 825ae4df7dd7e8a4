/* One request and its answer, as handlers see them. It belongs to its connection's thread. */
#pragma once

#include <microhttpd.h>
#include <stdatomic.h>

#include "api/api.h"
#include "store/batches.h"
#include "store/bots.h"
#include "store/rumble_keys.h"

/* A body made piece by piece, as the client takes it. */
typedef struct {
    void *state;
    /* Appends the next piece, or nothing at the end. False breaks the connection off. */
    bool (*produce)(void *state, buffer *out);
    void (*release)(void *state);
} body_stream;

enum { EXCHANGE_MAX_ID_BYTES = 64 };
enum { EXCHANGE_MAX_IDS = 3, EXCHANGE_MAX_WORD_BYTES = 100, EXCHANGE_MAX_JSON_BYTES = 64 * 1024 };

typedef struct {
    struct MHD_Connection *connection;
    const api_settings *settings;
    const atomic_bool *stopping;
    struct door *entrance;

    /* The request. */
    char id[EXCHANGE_MAX_ID_BYTES + 1]; /* for the log */
    client_address client;
    bool is_proxied, is_limited;
    const char *method, *path;
    const char *pattern;                    /* of the route that fits it, or NULL */
    int64_t ids[EXCHANGE_MAX_IDS];          /* the numbers in the path */
    char word[EXCHANGE_MAX_WORD_BYTES + 1]; /* and its slug, name or key */
    caller who;
    char *credential; /* the token or cookie that they came with, or NULL */
    rumble_key key;
    buffer content;  /* the body, or the file in a multipart body */
    char *file_name; /* that file's, or NULL */
    json_t *json;    /* the body, if the route takes an object */
    store *db;       /* for a write, its transaction */

    /* What the request is about, once a find_...() of handlers.h or the handler has found it. */
    bot_list bot;
    ladder_record ladder;
    batch_record batch;

    /* The answer. A handler that returns false needs to set only `why`. */
    int status;
    const char *content_type;
    buffer body;
    buffer body_to_keep;          /* in its place for a replay, if the body holds a secret */
    body_stream stream;           /* instead of the body, if `produce` is set */
    char *location, *disposition; /* headers, or NULL */
    char *allow, *cookie, *etag;
    bool replayed;
    bool may_be_framed; /* by other sites */
    bool closes;        /* the connection */
    int64_t retry_after_ns;
    bool has_failed; /* through our own fault */
    failure why;
} exchange;

void exchange_free(exchange *call);

/* Both return NULL if it is absent. The parameters are valid UTF-8 by the time a handler runs. */
const char *exchange_header(const exchange *call, const char *name);
const char *exchange_parameter(const exchange *call, const char *name);

/* Each leaves *value alone if the parameter is absent. */
bool exchange_read_integer(exchange *call, const char *name, int64_t low, int64_t high,
                           int64_t *value);
bool exchange_read_bool(exchange *call, const char *name, bool *value);

/* Parses the body into call->json, and insists on an object. */
bool exchange_read_json(exchange *call);

/* Loads call->ladder for a slug that stands in the body or a parameter, where a wrong one is
 * invalid. */
bool exchange_find_named_ladder(exchange *call, const char *slug);

/* Whether there is no point in keeping the client waiting: it has left, or we are stopping. */
bool exchange_should_end(const exchange *call);

/* For refusals whose status does not follow from the kind of failure. */
#define REFUSE(call, code, ...)                                                                    \
    ((call)->status = (code), FAIL(&(call)->why, FAILURE_INVALID, __VA_ARGS__))

/* For those that will not be made again once so much time has passed. */
#define PUT_OFF(call, code, wait_ns, ...)                                                          \
    ((call)->retry_after_ns = (wait_ns), REFUSE(call, code, __VA_ARGS__))

/* These return true, for a handler to return. They release their JSON, and fail if it is NULL. */
bool exchange_answer_json(exchange *call, int status, json_t *value);
bool exchange_answer_bytes(exchange *call, const char *content_type, bytes content);
bool exchange_answer_nothing(exchange *call);

/* Adds the fields of `secrets`. Only their hashes are stored, so a replay goes without them. */
bool exchange_answer_secret(exchange *call, int status, json_t *value, json_t *secrets);

/* Turns `why` into an RFC 9457 problem document, in place of any answer begun. */
void exchange_answer_problem(exchange *call);
