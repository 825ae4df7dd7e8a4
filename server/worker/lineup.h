/* A stored match made ready to play: its settings, and its bots unpacked. */
#pragma once

#include "match/match.h"
#include "store/store.h"

typedef struct {
    match_plan plan;
    int package_count; /* a bot entered twice is unpacked once */
    bot_package *packages[MAX_SEATS];
} lineup;

/* Call lineup_free() afterwards, whether or not this succeeds. */
bool lineup_load(store *db, int64_t match_id, lineup *loaded, failure *why);
void lineup_free(lineup *loaded);
