/*
 * The seam between the server and the launcher of a native bot.
 *
 * The bot's files come in one bundle: for each, a launch_entry, its path with a NUL, and its bytes.
 * Through descriptor 3 the launcher sends the server two others. The first is a pipe with what the
 * bot prints. The second listens on the port inside the bot's own network namespace, so the bot's
 * seat is all that it can reach. Neither blocks.
 */
#pragma once

#include <stdint.h>

#define LAUNCH_BUNDLE_PATH "host/bundle"
#define LAUNCH_URL "ws://127.0.0.1:7654"

enum { LAUNCH_FD = 3, LAUNCH_PORT = 7654, LAUNCH_CONSOLE_BYTES = 64 * 1024 };

typedef struct {
    uint32_t path_size, content_size;
} launch_entry;
