/* What holders of rumble keys may do to a ladder. A refusal is a failure of the user's. */
#pragma once

#include "league/views.h"
#include "store/ladder_results.h"

typedef struct {
    const char *name, *version;
} competitor;

/* Fills in the sides' ids, and enters the bots that are new. */
bool volunteers_record(store *db, ladder_record *ladder, const competitor names[2],
                       uploaded_result *upload, bool *is_new, failure *why);

/* FAILURE_NOT_FOUND if no such bot has entered. */
bool volunteers_retire(store *db, ladder_record *ladder, competitor name, failure *why);
