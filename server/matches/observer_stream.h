/* A stored match as the messages that a Tank Royale observer would have had, round by round. */
#pragma once

#include "base/failure.h"
#include "base/json.h"
#include "db/database.h"
#include "play/summary.h"
#include "policy/policy.h"

typedef struct observer_stream observer_stream;

/* As of the last time that the stream looked. */
const match_summary *observer_stream_match(const observer_stream *stream);
void observer_stream_close(observer_stream *stream);

/*
 * Sets *message to a new reference. It is NULL if the next round is still to be played, or else
 * after the last, which ends or aborts the game.
 */
bool observer_stream_next(observer_stream *stream, json_t **message, failure *why);
bool observer_stream_has_ended(const observer_stream *stream);

/*
 * A new list, by seat: each member's own fields, and its side, its team and whether it is classic.
 */
json_t *match_list_seats(database *db, int64_t match_id, failure *why);

/* What is hidden from the reader is not found, then or at any later look. */
observer_stream *observer_stream_open(database *db, const caller *reader, int64_t match_id,
                                      failure *why);
