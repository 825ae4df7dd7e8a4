/*
 * The seam between the server and the launcher of a native bot.
 *
 * The bot's files come in one bundle: for each, a launch_entry, its path with a NUL, and its bytes.
 * The launcher listens on the port inside the bot's own network namespace, and sends that socket to
 * the server through descriptor 3. So the bot's seat is all that it can reach.
 */
#pragma once

#include <stdint.h>

#define LAUNCH_BUNDLE_PATH "host/bundle"
#define LAUNCH_URL "ws://127.0.0.1:7654"

enum { LAUNCH_FD = 3, LAUNCH_PORT = 7654 };

typedef struct {
    uint32_t path_size, content_size;
} launch_entry;
