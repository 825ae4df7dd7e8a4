/* A bot's debug drawing, which is SVG from a stranger, as plain shapes. */
#pragma once

#include "base/buffer.h"
#include "base/failure.h"

/*
 * Appends a JSON list, on one line. It holds only numbers, colours and text of our own making, and
 * passes over whatever else the SVG has. At a fault it keeps the shapes before it, and returns
 * false.
 */
bool drawing_to_shapes(bytes svg, buffer *out, failure *why);
