/* `tankard testbed`, which `tankard play` uses too for a challenge. */
#pragma once

#include "cli/workbench_setup.h"

typedef struct {
    order_flags order;
    workbench_flags local;
    int repeats;      /* 0 for the usual */
    double precision; /* 0 for none */
    bool stats, csv;
} testbed_flags;

bool testbed_play(testbed_flags *flags, char *bot, failure *why);
