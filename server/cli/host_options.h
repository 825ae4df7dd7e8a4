/* Rows for a command's table of options, for the commands that run bots. */
#pragma once

#include "cli/options.h"
#include "pool/pool.h"

// clang-format off
#define ROBOT_OPTIONS(hosts)                                                                       \
    {"robot-memory", "MB", "Each robot's Java heap (default 512)",                                 \
     .integer = &(hosts).robot_memory_mb,                                                          \
     .low = POOL_MIN_ROBOT_MEMORY_MB, .high = POOL_MAX_ROBOT_MEMORY_MB},                           \
    {"robot-libraries", "DIR", "A folder of jars that every robot may use",                        \
     .text = &(hosts).robot_libraries}

#define HOST_OPTIONS(hosts)                                                                        \
    ROBOT_OPTIONS(hosts),                                                                          \
    {"bot-runtimes", "DIR", "Tank Royale's Bot APIs (default " NATIVE_DEFAULT_RUNTIMES ")",        \
     .text = &(hosts).bot_runtimes}
// clang-format on
