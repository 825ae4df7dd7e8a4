/* Rows for a command's table of options, for the commands that run bots. */
#pragma once

#include <limits.h>

#include "cli/options.h"
#include "hosts/hosts.h"

// clang-format off
#define SANDBOX_OPTION(hosts)                                                                      \
    {"sandbox", "LEVEL", "namespaces, landlock, or auto for the first that works (default)",       \
     .parse = sandbox_parse_level, .target = &(hosts).sandbox}

#define RUNTIMES_OPTION(hosts)                                                                     \
    {"bot-runtimes", "DIR", "Tank Royale's Bot APIs (default " RUNTIMES_DEFAULT_FOLDER ")",        \
     .text = &(hosts).bot_runtimes}

#define ROBOT_OPTIONS(hosts)                                                                       \
    SANDBOX_OPTION(hosts),                                                                         \
    {"robot-memory", "MB", "Each robot's Java heap (default 512)",                                 \
     .integer = &(hosts).robot_memory_mb,                                                          \
     .low = HOSTS_MIN_ROBOT_MEMORY_MB, .high = HOSTS_MAX_ROBOT_MEMORY_MB},                           \
    {"robot-libraries", "DIR", "A folder of jars that every robot may use",                        \
     .text = &(hosts).robot_libraries},                                                            \
    {"build-time-limit", "S", "CPU time for building a robot from source (default 60)",            \
     .integer = &(hosts).build_time_limit_s, .low = 1, .high = 3600}

#define HOST_OPTIONS(hosts)                                                                        \
    ROBOT_OPTIONS(hosts),                                                                          \
    {"match-time-limit", "S", "Give a match up after this long (an hour, plus a minute a round)",  \
     .integer = &(hosts).match_time_limit_s, .low = 1, .high = INT_MAX},                           \
    RUNTIMES_OPTION(hosts)
// clang-format on
