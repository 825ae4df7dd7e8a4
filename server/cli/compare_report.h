/* A comparison's verdict, for a terminal, for a CI job's page, and as an exit status. */
#pragma once

#include "base/json.h"

int compare_exit_status(const json_t *comparison);
void compare_print(const json_t *comparison);
void compare_append_markdown(buffer *out, const json_t *comparison);
