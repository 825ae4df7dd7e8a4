/* Plays matches side by side, on a thread for each, for as long as its owner has more. */
#pragma once

#include "workbench/local_match.h"

/* No two of these calls overlap. */
typedef struct {
    void *context;
    /* Sets the first members of the next match. False means none, at least until another ends. */
    bool (*choose)(void *context, local_match *next);
    /* Takes over a match that has ended. False means that it wants no more, and stops the rest. */
    bool (*take)(void *context, local_match *ended);
    /* Prints how far it has come, with no line break. */
    void (*print_progress)(void *context, FILE *out);
} pool_owner;

/* It shows progress on standard error: in place on a terminal, and otherwise now and then. */
bool match_pool_run(const workbench *bench, const pool_owner *owner, failure *why);
