/*
 * One WebSocket connection that carries JSON objects, from either end.
 *
 * A link works on its caller's thread, so a message costs no switch of threads. Between calls, a
 * thread of its own answers pings, so the peer stays connected whatever the caller is waiting for.
 * It may pass from one caller to another, but only link_interrupt() may overlap with another call.
 */
#pragma once

#include "wire/parsing.h"

typedef struct wire_link wire_link;

/*
 * Past either of these, the link closes itself and tells the peer why. The backlog is counted each
 * way; that of received messages, by message_parse()'s weight.
 */
enum { LINK_MAX_MESSAGE_BYTES = 1024 * 1024, LINK_MAX_BACKLOG_BYTES = 4 * 1024 * 1024 };

/* WebSocket close codes. */
typedef enum {
    LINK_DONE = 1000,
    LINK_GOING_AWAY = 1001,
    LINK_MALFORMED = 1007,
    LINK_REFUSED = 1008,
    LINK_TOO_LARGE = 1009,
    LINK_OUR_FAULT = 1011,
    LINK_TRY_LATER = 1013,
} link_verdict;

/* Whether the text is a ws:// or wss:// URL. */
bool link_check_url(const char *url, failure *why);

/* Both wait for the opening handshake, or return NULL. The second takes over the socket. */
wire_link *link_connect(const char *url, failure *why);
wire_link *link_accept(int socket_fd, failure *why);

/* Closes it if it is open. Takes NULL. */
void link_free(wire_link *link);

/* What an accepted link asked for: "/path", and the query's value for a name, or NULL. */
const char *link_path(const wire_link *link);
const char *link_parameter(const wire_link *link, const char *name);

/* In place of LINK_MAX_MESSAGE_BYTES. What may wait to be received changes in proportion. */
void link_limit(wire_link *link, size_t max_message_bytes);

/* Releases the message. Never waits: what the peer has not yet taken is kept. */
void link_send(wire_link *link, json_t *message);

/* Returns whether the peer has taken everything, waiting for that until the deadline. */
bool link_flush(wire_link *link, int64_t deadline_ns);

/*
 * The next message, an object with a `type`; or NULL at the deadline, on an interruption, or once
 * the link has closed. A deadline of 0 does not wait. A peeked message stays the link's.
 */
const json_t *link_peek(wire_link *link, int64_t deadline_ns);
json_t *link_receive(wire_link *link, int64_t deadline_ns);

void link_interrupt(wire_link *link);

/* Tells the peer why, if it is listening. Does nothing to a closed link. */
void link_close(wire_link *link, link_verdict verdict, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* NULL while it is open. Messages that came before the end can still be received. */
const char *link_why_closed(wire_link *link);
bool link_was_closed_by_us(wire_link *link);
