/* The little that we need to know of a Python file. It goes by lines, and never fails. */
#pragma once

#include "base/buffer.h"
#include "base/text.h"

#define PYTHON_BOT_API "robocode_tank_royale"

/* Adds the modules that it imports, such as "common.tuning". Relative imports are left out. */
void python_list_imports(bytes source, text_list *modules);

bool python_has_relative_import(bytes source);

/* The name of its first class that extends some kind of Bot. A new string, or NULL. */
char *python_find_bot_class(bytes source);

/* Whether it is written for the Bot API as that was before release 0.35. */
bool python_uses_async_api(bytes source);
