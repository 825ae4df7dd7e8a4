/*
 * Accepts one bot's connection and shakes hands with it, on a thread of its own. A Bot API gives up
 * on a handshake within seconds, so none may wait while another bot starts.
 */
#pragma once

#include "wire/link.h"

typedef struct greeter greeter;

typedef struct {
    wire_link *link; /* the caller's to free; closed if the handshake was refused */
    bool is_droid;
    failure cause; /* if there is no link */
} greeter_result;

/* The listener must not block, and must outlast the greeter. */
greeter *greeter_start(int listener_fd, failure *why);

bool greeter_is_done(const greeter *self);

/* Releases the greeter. Unless it is done, end the bot first, or this may wait for its handshake.
 */
greeter_result greeter_finish(greeter *self);
