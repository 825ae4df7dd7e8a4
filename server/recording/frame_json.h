/* The public JSON form of a frame, as schema/frame.schema.json describes it. */
#pragma once

#include "base/buffer.h"
#include "engine/frame.h"

typedef enum {
    FRAME_JSON_RECORDED, /* at most three decimals, which is all a recording holds */
    FRAME_JSON_EXACT,    /* enough digits to give the same doubles back */
} frame_json_precision;

/* Appends one JSON object, with no line break in or after it. */
void frame_json_append(buffer *out, const frame *world, frame_json_precision precision);
