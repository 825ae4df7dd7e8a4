/* Hosts started ahead of need, so that a match begins at once. None has run robot code. */
#pragma once

#include "hosts/host.h"

typedef struct spares spares;
typedef host *host_maker(void *context, failure *why);

/* A thread of its own keeps so many at hand. */
spares *spares_create(int count, host_maker *make, void *context, failure *why);
void spares_destroy(spares *self);

/* The oldest, which may still be starting; or NULL if there is none. Any thread may call. */
host *spares_take(spares *self);
