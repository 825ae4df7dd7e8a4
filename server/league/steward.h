/* The thread that keeps ladders, tournaments and comparisons going. Each `serve` process has one.
 */
#pragma once

#include "league/views.h"

typedef struct steward steward;

steward *steward_start(store *db, ladder_views *views, failure *why);
void steward_stop(steward *self);
