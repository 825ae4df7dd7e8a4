/* Writing strangers' text into XML or HTML, where it must stay text. */
#pragma once

#include "base/buffer.h"

/* It may stand in an element, or in an attribute's quotation marks. */
void xml_append_text(buffer *out, const char *text);

/* <NAME>TEXT</NAME>, on a line of its own. */
void xml_append_element(buffer *out, const char *name, const char *text);
