/* LiteRumble's JSON answers: Rankings, which lists the bots, and BotDetails, of one bot. */
#pragma once

#include "base/failure.h"
#include "base/json.h"
#include "base/memory.h"

enum { LITERUMBLE_MAX_BYTES = 16 * 1024 * 1024, LITERUMBLE_MAX_ROWS = 10000 };

/* A bot's figures against everyone, or in a list of pairings, the subject's against this bot. */
typedef struct {
    char *name, *version;
    int64_t battles;
    double share, survival; /* percentages */
    double scatter; /* of a pairing: the sum of its shares' squared distances from `share` */
    int64_t latest_ms;
} literumble_row;

typedef struct {
    bool is_details;
    literumble_row subject;    /* of details */
    LIST(literumble_row) rows; /* the ranked bots, or the subject's pairings; by name */
    int64_t latest_ms;         /* of all its battles */
} literumble_answer;

/* Free the answer whatever the outcome. A message names the row at fault. */
bool literumble_read(bytes content, literumble_answer *answer, failure *why);
void literumble_free(literumble_answer *answer);
