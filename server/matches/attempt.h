/* One attempt at a claimed match: load it, play it, store each round, and say how it ended. */
#pragma once

#include <stdatomic.h>

#include "bots/lobby.h"
#include "db/database.h"
#include "engine/frame.h"
#include "hosts/hosts.h"
#include "matches/jar_cache.h"
#include "matches/queue.h"

typedef struct {
    database *db;
    host_supply *supply;
    jar_cache *jars;
    match_claim claim;
    remote_bot remote_bots[MAX_SEATS]; /* the match's; the rest are all zeros */
    seal_step *const *seal_steps;
    const atomic_bool *stop; /* abandons the match, and hands it back if it is still ours */
} attempt_setup;

/* Every outcome goes to the database and the log. If even that fails, the lease runs out. */
void attempt_run(const attempt_setup *setup);
