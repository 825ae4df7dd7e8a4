/* The drawings of art.json: lists of shapes, in which "$0", "$1" and "$2" stand for values. */
#pragma once

#include "base/buffer.h"
#include "engine/frame.h"

/* Text if that is set, else a colour if that is, else the number. */
typedef struct {
    const char *text;
    color paint;
    double number;
} art_value;

typedef struct {
    const char *name;
    art_value values[3];
} art;

/* Appends the list as compact JSON. */
void art_append(buffer *out, const art *drawing);
