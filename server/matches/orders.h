/* Queueing matches: from the body of a request, or for a batch, a ladder or a tournament. */
#pragma once

#include "base/failure.h"
#include "base/json.h"
#include "db/database.h"
#include "play/settings.h"
#include "policy/policy.h"
#include "rating/fixture.h"

/* What some matches have in common. They belong to an account, a ladder or a tournament. */
typedef struct {
    match_settings settings; /* already checked; each fixture brings its own seed */
    int64_t arena_id;        /* 0 for the built-in engine */
    int64_t owner_id, batch_id;
    int64_t ladder_id;
    int64_t tournament_id;
    bool has_memory;
    bool is_private; /* to its owner, whatever its bots */
} match_order;

/* They are queued in this order. `last_id` may be NULL. */
bool matches_add(database *db, const match_order *order, const fixture *matches, size_t count,
                 int64_t *last_id, failure *why);

/* For a user's own match. It holds the bots against being hidden or deleted meanwhile. */
bool match_queue_one(database *transaction, const caller *who, const match_order *order,
                     const fixture *match, int64_t *id, failure *why);

typedef struct {
    int64_t id;
    int seat_count;
    bool is_classic, is_remote;
} resolved_bot;

/* Refuses bots that cannot meet in one match, and settings that are out of range. */
bool resolved_bots_check(const resolved_bot *bots_found, int count, const match_settings *settings,
                         failure *why);

bool resolved_bots_are_classic(const resolved_bot *bots_found, size_t count);

/* Finds a bot that is to play under these settings. */
bool resolved_bot_find(database *db, const caller *who, const json_t *field,
                       const match_settings *settings, resolved_bot *found, failure *why);

/* Checks the body of POST /matches, finds its bots, and queues the match as the caller's. */
bool match_request_queue(database *transaction, const caller *who, json_t *body, int64_t *id,
                         failure *why);
