/* Tables as RFC 4180 text that is safe to open in a spreadsheet. */
#pragma once

#include "base/json.h"

/* `columns` is a list that NULL ends. */
void csv_append_header(buffer *out, const char *const *columns);

/* Appends those fields of an object. Text that could start a formula gets an apostrophe first. */
void csv_append_row(buffer *out, const char *const *columns, const json_t *object);
