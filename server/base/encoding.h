/* Text files as people save them, through ICU. */
#pragma once

#include "base/buffer.h"

/* Moves past a byte order mark, and returns its encoding, such as "UTF-8"; NULL if there is none.
 */
const char *encoding_skip_mark(bytes *content);

/* These append valid UTF-8, with U+FFFD for a NUL and for whatever is malformed. */

/* The encoding is the byte order mark's. Without one it is UTF-8, or else Windows-1252. */
void encoding_to_utf8(bytes content, buffer *out);

/* Changes the NULs among the units too. */
void encoding_units_to_utf8(uint16_t *units, int32_t count, buffer *out);
