/* A stored match made ready to play: its settings, and its bots unpacked. */
#pragma once

#include "archive/package.h"
#include "base/failure.h"
#include "bots/lobby.h"
#include "db/database.h"
#include "engine/frame.h"
#include "matches/arenas.h"
#include "matches/jar_cache.h"
#include "play/match.h"
#include "play/referee_arena.h"

typedef struct {
    match_plan plan;
    bool has_memory;
    int64_t original_id; /* of a rerun, and then the plan has this script */
    match_script script;
    int package_count; /* a bot entered twice is unpacked once */
    bot_package *packages[MAX_SEATS];
    arena_list arenas; /* the match's, if it has one */
    arena_venue venue;
} lineup;

/* Call lineup_free() afterwards, whether or not this succeeds. */
bool lineup_load(database *db, jar_cache *jars, int64_t match_id,
                 const remote_bot remote_bots[MAX_SEATS], lineup *loaded, failure *why);
void lineup_free(lineup *loaded);

/* The release whose rules apply. An outside arena's is known only once the match is played. */
const char *lineup_rules_version(const lineup *loaded);
