/* `serve --samples`: something to look at on a new server. */
#pragma once

#include "db/database.h"

/* The two that play the first match, and that the suggested commands name. */
#define SAMPLE_FIRST "sample.Walls"
#define SAMPLE_SECOND "sample.SpinBot"

/* Adds the samples that are missing, and queues a match if there has never been one. */
bool serve_load_samples(database *db, int java_release, failure *why);

/* Makes a small ladder of the samples under each rule set, unless there is a ladder already. */
bool serve_make_demo(database *db, failure *why);
