/* One bot against each of its opponents, so many times or until its score is precise enough. */
#pragma once

#include "archive/challenge.h"
#include "workbench/local_match.h"

typedef struct {
    const submission *bot;
    const char *title; /* or NULL */
    scoring_style style;
    int repeats;      /* against each opponent; with a precision, the most */
    double precision; /* the half-width of the total's interval at which to stop; or 0 */
} testbed_order;

/* Returns the report that docs/workbench.md describes, or NULL. */
json_t *testbed_run(const workbench *bench, const testbed_order *order, failure *why);
