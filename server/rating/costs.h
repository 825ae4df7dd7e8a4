/* What each bot adds to a duel's CPU time, fitted to the duels whose time is known. */
#pragma once

#include "rating/survey.h"

typedef struct {
    double *seconds; /* by index */
    double usual;    /* for a bot that has had no such duel; 1 if none has */
} costs;

/* Release it with free(self.seconds). */
costs costs_fit(const survey *ladder);
