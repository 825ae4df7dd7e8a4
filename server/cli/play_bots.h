/* Turns the BOT arguments of `tankard play` into packages. */
#pragma once

#include "archive/package.h"

/* `argument` is a file, or a sample's name. Release the result with package_free(). */
bot_package *play_load_bot(const char *argument, int java_release, failure *why);
