/* A stored match as the messages that a Tank Royale observer would have had, round by round. */
#pragma once

#include "base/json.h"
#include "play/summary.h"
#include "store/store.h"

typedef struct match_feed match_feed;

match_feed *feed_open(store *db, int64_t match_id, failure *why);
void feed_close(match_feed *feed);

/* As of the last time that the feed looked. */
const match_summary *feed_match(const match_feed *feed);

/*
 * Sets *message to a new reference. It is NULL if the next round is still to be played, or else
 * after the last, which ends or aborts the game.
 */
bool feed_next(match_feed *feed, json_t **message, failure *why);
bool feed_has_ended(const match_feed *feed);
