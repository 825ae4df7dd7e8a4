/* Where bots have stood: a point for each hour in which the ladder moved, later one for each day.
 */
#pragma once

#include "store/bots.h"
#include "store/ladders.h"

/* Releases `points`, a list of {bot_id, rank, aps}. The next are not due for `rest_s`. */
bool store_chart(store *db, const ladder_record *ladder, json_t *points, double rest_s,
                 failure *why);

/* Oldest first. A name alone stands for all of its versions. */
json_t *store_list_history(store *db, const ladder_record *ladder, bot_mention bot, failure *why);
