/* A comparison of two versions on this machine. */
#pragma once

#include "rating/sequential.h"
#include "workbench/local_match.h"

/* Takes the candidate and then the baseline. Returns a comparison as a server gives it, or NULL. */
json_t *comparison_run(const workbench *bench, const submission versions[2], sequential_test test,
                       failure *why);

/* A comparison's difference and its interval, as a new string. */
char *comparison_describe_interval(const json_t *report);
