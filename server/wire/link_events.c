/* What libwebsockets calls back with. A callback that returns -1 closes the connection. */
#include "wire/link_state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

#define PING_PAUSE_US (30 * LWS_US_PER_SEC)

void link_queue_add(link_queue *queue, link_item item) {
    link_item *added = memory_new(1, sizeof *added);
    *added = item;
    *(queue->first == NULL ? &queue->first : &queue->last->next) = added;
    queue->last = added;
    queue->size += item.size;
}

link_item link_queue_take(link_queue *queue) {
    link_item item = *queue->first;
    free(queue->first);
    queue->first = item.next;
    queue->size -= item.size;
    return item;
}

void link_end(wire_link *link, link_verdict verdict, const char *reason) {
    if (link->why_closed[0] != '\0') {
        return;
    }
    snprintf(link->why_closed, sizeof link->why_closed, "%s", reason);
    text_mend(link->why_closed, strlen(link->why_closed));
    text_blank_controls(link->why_closed);
    link->verdict = verdict;
    link->closed_by_us = verdict != 0;
    if (verdict != 0 && link->socket != NULL) {
        lws_callback_on_writable(link->socket);
    }
}

static void end_because(wire_link *link, link_verdict verdict, char *reason) {
    link_end(link, verdict, reason);
    free(reason);
}

static void take_message(wire_link *link) {
    size_t max_backlog =
        link->max_message_bytes * (LINK_MAX_BACKLOG_BYTES / LINK_MAX_MESSAGE_BYTES);
    if (link->received.size > max_backlog) {
        link_end(link, LINK_REFUSED, "messages came faster than they could be used");
        return;
    }
    failure why;
    link_item item = {0};
    item.message = message_parse(buffer_bytes(&link->partial), max_backlog, &item.size, &why);
    link->partial.size = 0;
    if (item.message == NULL) {
        link_end(link, why.kind == FAILURE_TOO_LARGE ? LINK_TOO_LARGE : LINK_MALFORMED,
                 why.message);
    } else {
        link_queue_add(&link->received, item);
    }
}

static void take_piece(wire_link *link, const void *piece, size_t size) {
    if (link->partial.size + size > link->max_message_bytes) {
        end_because(link, LINK_TOO_LARGE,
                    text_format("a message is larger than the limit of %zu KiB",
                                link->max_message_bytes >> 10));
    }
    if (link->why_closed[0] == '\0') {
        buffer_append(&link->partial, piece, size);
        if (lws_is_final_fragment(link->socket)) {
            take_message(link);
        }
    }
}

/* A close frame has room for 123 bytes of UTF-8. */
static void give_reason(wire_link *link) {
    size_t size = strnlen(link->why_closed, 123);
    while (!text_is_valid(link->why_closed, size)) {
        size--;
    }
    lws_close_reason(link->socket, (enum lws_close_status)link->verdict,
                     (unsigned char *)link->why_closed, size);
}

static int write_ping(wire_link *link) {
    unsigned char frame[LWS_PRE + 1] = {0};
    link->is_ping_due = false;
    lws_set_timer_usecs(link->socket, PING_PAUSE_US);
    lws_callback_on_writable(link->socket); /* for whatever else is waiting */
    return lws_write(link->socket, frame + LWS_PRE, 1, LWS_WRITE_PING) < 0 ? -1 : 0;
}

static int write_next(wire_link *link) {
    if (link->unsent.first == NULL) {
        if (link->verdict != 0) {
            give_reason(link);
        }
        return link->verdict == 0 ? 0 : -1;
    }
    link_item item = link_queue_take(&link->unsent);
    int written = lws_write(link->socket, item.text.data + LWS_PRE, item.size, LWS_WRITE_TEXT);
    buffer_free(&item.text);
    if (link->unsent.first != NULL || link->verdict != 0) {
        lws_callback_on_writable(link->socket);
    }
    return written < 0 ? -1 : 0;
}

static void note_request(wire_link *link, struct lws *socket) {
    lws_hdr_copy(socket, link->path, sizeof link->path, WSI_TOKEN_GET_URI);
    for (int i = 0; i < LINK_MAX_PARAMETERS; i++) {
        lws_hdr_copy_fragment(socket, link->parameters[i], sizeof link->parameters[i],
                              WSI_TOKEN_HTTP_URI_ARGS, i);
    }
}

/* The payload is a code of two bytes and then the reason, or else nothing. */
static void note_farewell(wire_link *link, const char *payload, size_t size) {
    if (size > 2) {
        end_because(link, 0,
                    text_format("it closed the connection: %.*s", (int)size - 2, payload + 2));
    }
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size) {
    (void)user;
    wire_link *link = lws_context_user(lws_get_context(socket));
    switch (reason) {
    case LWS_CALLBACK_FILTER_PROTOCOL_CONNECTION:
        note_request(link, socket);
        return 0;
    case LWS_CALLBACK_ESTABLISHED:
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        link->socket = socket;
        link->is_established = true;
        lws_set_timer_usecs(socket, PING_PAUSE_US);
        return 0;
    case LWS_CALLBACK_TIMER:
        link->is_ping_due = true;
        lws_callback_on_writable(socket);
        return 0;
    case LWS_CALLBACK_RECEIVE:
    case LWS_CALLBACK_CLIENT_RECEIVE:
        take_piece(link, in, size);
        return 0;
    case LWS_CALLBACK_SERVER_WRITEABLE:
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return link->is_ping_due ? write_ping(link) : write_next(link);
    case LWS_CALLBACK_HTTP:
        lws_return_http_status(socket, HTTP_STATUS_BAD_REQUEST, "This port speaks WebSocket.");
        return -1;
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
        note_farewell(link, in, size);
        return 0;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        link_end(link, 0, in != NULL && *(char *)in != '\0' ? in : "the connection failed");
        return 0;
    case LWS_CALLBACK_WSI_DESTROY:
        link->socket = NULL;
        link_end(link, 0, "the connection was closed");
        return 0;
    default:
        return 0;
    }
}

const struct lws_protocols LINK_PROTOCOLS[] = {
    {.name = "tank-royale", .callback = on_event, .rx_buffer_size = 16 * 1024},
    {0},
};
