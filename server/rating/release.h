/* The numbers of Robocode's releases, such as "1.9.3.9" or "1.10.0 Beta". */
#pragma once

#include <stdbool.h>

enum { RELEASE_MAX_BYTES = 40 };

/* Whether it is up to four numbers with dots between, and nothing else. */
bool release_is_plain(const char *text);

/* A beta comes before its release, and a text that starts with no number counts as 0. */
bool release_is_at_least(const char *text, const char *minimum);
