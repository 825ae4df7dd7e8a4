/* A ladder's tables, in the API's shapes. Each returns a new reference, or NULL. */
#pragma once

#include "base/failure.h"
#include "base/json.h"
#include "db/database.h"
#include "ladders/ladders.h"

typedef struct {
    database *db;

    const ladder_record *ladder;
} report_source;

json_t *report_standings(report_source source, failure *why);

/* The measures of one bot, which may be retired: then against the bots that are active now. */
json_t *report_standing(report_source source, int64_t bot_id, failure *why);

/* A row for each active bot that it has met, in the order of the standings. */
json_t *report_pairings(report_source source, int64_t bot_id, failure *why);

/* Two bots, against the active ones that both have met. */
json_t *report_common(report_source source, const int64_t bot_ids[2], failure *why);

/* "better", "worse" or "tie", for a difference and half its interval; NULL if it has none. */
const char *report_verdict(double difference, double radius);
