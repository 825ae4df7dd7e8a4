/* Shares out the WebSocket port's places, so that those who need no secret cannot take them all. */
#pragma once

#include <stdatomic.h>

#include "wire/link.h"

/* Each counts towards the limits of those before it as well. */
typedef enum { ROLE_BOT, ROLE_OBSERVER, ROLE_ANONYMOUS_OBSERVER, PORT_ROLE_COUNT } port_role;

enum { PORT_MAX_ADMITTED = 256, PORT_MAX_OBSERVERS = 128, PORT_MAX_ANONYMOUS_OBSERVERS = 96 };

/* All zeros is an empty port. */
typedef struct {
    atomic_int counts[PORT_ROLE_COUNT];
} port_places;

/* One connection's claim on a place. It starts as all zeros but for the first member. */
typedef struct {
    port_places *places;
    atomic_int counted; /* in this many of the counts; 0 until it is admitted */
} admission;

/* If there is no place for that role, it closes the link with the reason, and returns false. */
bool admission_ask(admission *claim, port_role role, wire_link *link);
void admission_end(admission *claim);
