/* The inside of a link, shared by its parts: link_open.c, link_events.c and link.c. */
#pragma once

#include <libwebsockets.h>
#include <pthread.h>
#include <stdatomic.h>

#include "base/ticker.h"
#include "wire/link.h"

typedef struct link_item {
    struct link_item *next;
    json_t *message; /* received */
    buffer text;     /* to send, after LWS_PRE bytes of room for the library */
    size_t size;
} link_item;

typedef struct {
    link_item *first, *last;
    size_t size; /* in bytes */
} link_queue;

enum { LINK_MAX_PARAMETERS = 4 };

/* Each link has a context to itself, so that whichever thread holds the link can drive it. */
struct wire_link {
    lws_sorted_usec_list_t alarm; /* first, so that its callback can find the link */
    ticker *keepalive;
    pthread_mutex_t lock; /* recursive; keeps that thread and the caller's apart */
    struct lws_context *context;
    struct lws *socket; /* NULL once the library has let go of it */
    bool is_established, is_ping_due;
    atomic_bool interrupted;

    size_t max_message_bytes;
    buffer partial; /* of the message now arriving */
    link_queue received, unsent;

    char why_closed[256]; /* empty while it is open */
    link_verdict verdict; /* to be sent with that, or 0 */
    bool closed_by_us;

    char path[128];
    char parameters[LINK_MAX_PARAMETERS][64]; /* each "name=value" */
};

extern const struct lws_protocols LINK_PROTOCOLS[];

void link_queue_add(link_queue *queue, link_item item);

/* The queue must not be empty. The caller frees what the item holds. */
link_item link_queue_take(link_queue *queue);

/* Keeps the first reason only. With a verdict, the peer is told at the next chance. */
void link_end(wire_link *link, link_verdict verdict, const char *reason);

/* Lets the library work, once something has happened or the deadline has come. */
void link_service(wire_link *link, int64_t deadline_ns);

/* The chore of the keepalive thread. */
bool link_keep_alive(void *link);
