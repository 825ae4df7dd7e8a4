/* What a ladder needs in order to run itself. */
#pragma once

#include "league/views.h"

/* Keeps its rank history, and a few matches in the queue. Any number of processes may call this. */
bool ladder_tend(store *db, ladder_views *views, const char *slug, failure *why);
