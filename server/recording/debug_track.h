/*
 * What the bots of a debug match drew and cued in one round. It is stored as "TKD", a byte for the
 * format, and one zstd frame of lines in the order of their turns: "TURN SEAT d SHAPES" for a
 * drawing, which stays until that seat's next, and "TURN SEAT p KEY=VALUE" for a property. Format 0
 * is the frame alone.
 */
#pragma once

#include "base/buffer.h"
#include "base/failure.h"
#include "engine/frame.h"

enum { DEBUG_TRACK_FORMAT = 1 }; /* the one that is written */

enum {
    DEBUG_MAX_SVG_BYTES = 128 * 1024,          /* a turn's drawing, as the bot gives it */
    DEBUG_MAX_ROUND_BYTES = 32 * 1024 * 1024,  /* as shapes; the seats have equal parts of it */
    DEBUG_MAX_MATCH_BYTES = 512 * 1024 * 1024, /* likewise */
};

/* All zeros but for the count is a new one. */
typedef struct {
    int seat_count;
    buffer lines;
    buffer latest[MAX_SEATS]; /* each seat's SVG */
    size_t round_bytes[MAX_SEATS], match_bytes[MAX_SEATS];
    seat_set warned;
} debug_recorder;

/* Returns false, with the cause, the first time in a round that a seat's drawing is left out. */
bool debug_record_drawing(debug_recorder *writer, int turn, int seat, bytes svg, failure *why);

/* Takes lines of KEY=VALUE. */
void debug_record_properties(debug_recorder *writer, int turn, int seat, bytes properties);

/* Appends the round's track, unless it is empty, and readies the recorder for the next. */
void debug_finish_round(debug_recorder *writer, buffer *out);
void debug_recorder_free(debug_recorder *writer);

/* Fills an empty buffer with the lines of a stored track, unless it is damaged or too new. */
bool debug_unpack(bytes track, buffer *lines, failure *why);

typedef struct {
    int turn, seat;
    bool is_drawing;
    bytes content;
} debug_line;

/* Reads the line at *offset, and moves that on. Returns false at the end. */
bool debug_next_line(const buffer *lines, size_t *offset, debug_line *line);
