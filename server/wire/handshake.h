/* The first two messages on a link: the server's handshake, and the client's answer. */
#pragma once

#include "wire/link.h"

/*
 * As the server. Returns the client's handshake, whichever role it names, once it has echoed its
 * own session id. Otherwise closes the link with the reason, and returns NULL.
 */
json_t *handshake_greet(wire_link *link, int64_t deadline_ns);

/* Closes the link if the message is one that only a controller may send. Returns whether it was. */
bool handshake_refuse_control(wire_link *link, const json_t *message);

/*
 * As a client. `answer` is its handshake without the session id or secret, and is released. The
 * server's handshake is left in *greeting, for the caller to release. A wrong secret shows only
 * later, when the link closes.
 */
wire_link *handshake_join(const char *url, const char *secret, json_t *answer, json_t **greeting,
                          failure *why);
