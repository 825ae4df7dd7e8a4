/* Text files as people save them. */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

/* Appends valid UTF-8, given that, UTF-16 after a byte order mark, or else Windows-1252. */
void encoding_to_utf8(bytes content, buffer *out);

/* Appends a UTF-16 unit, together with the next if they are a pair. Returns whether they were. */
bool encoding_put_units(buffer *out, uint32_t unit, uint32_t next);
