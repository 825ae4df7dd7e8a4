/* A round's frames as one compressed chunk of columns, kept to a thousandth of a unit. */
#pragma once

#include "base/buffer.h"
#include "base/failure.h"
#include "engine/frame.h"

enum { RECORDING_FORMAT = 1 }; /* the one that is written */

/* Limits on one round. */
enum { RECORDING_MAX_TURNS = 10000000, RECORDING_MAX_UNPACKED_BYTES = 256 * 1024 * 1024 };

typedef struct recorder recorder;

recorder *recorder_create(void);
void recorder_destroy(recorder *writer);

/* Takes a round's frames in order, from turn 1. This is on the turn loop's hot path. */
void recorder_add(recorder *writer, const frame *world);

/* Appends the round's chunk to `out`, and readies the recorder for the next round. */
bool recorder_finish_round(recorder *writer, buffer *out, failure *why);

typedef struct playback playback;

/* Keeps no pointer into `chunk`. Returns NULL if it is damaged or of an unknown format. */
playback *playback_open(bytes chunk, failure *why);
void playback_close(playback *reader);

int playback_turn_count(const playback *reader);

/* The next of playback_turn_count() frames, valid until the next call. NULL if it is damaged. */
const frame *playback_next(playback *reader, failure *why);
