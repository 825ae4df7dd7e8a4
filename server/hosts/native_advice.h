/* What to tell the author of a hosted bot that cannot work here. Each gives a new string or NULL.
 */
#pragma once

#include "archive/package.h"

char *native_advice_on_source(const package_member *bot);

/* On what the bot, or the compiler, has printed. `runtimes` is the folder of the Bot APIs. */
char *native_advice_on_output(const char *text, const char *runtimes);
