/* Plays one match on this machine, and prints and writes what `play` or `rerun` was asked for. */
#pragma once

#include "play/match.h"
#include "play/summary.h"

typedef struct {
    bool json, stats, watch;
    const char *page_path, *trace_path, *logs_path, *results_path, *memory_folder;

    /* For a rerun: it is given each round's recording, and keeps the difference up to date. */
    int64_t original_id;
    bool (*compare_round)(void *context, const round_result *round, bytes recording, failure *why);
    void *context;
    const parting *difference;
} play_outputs;

/* Rows for a command's table of options. */
// clang-format off
#define OUTPUT_OPTIONS(outputs, settings)                                                          \
    {"watch", NULL, "Open the replay in your browser", .enabled = &(outputs).watch},               \
    {"html", "FILE", "Write a replay that opens with no server", .text = &(outputs).page_path},    \
    {"debug", NULL, "Have the bots' drawings in the replay", .enabled = &(settings).debug},        \
    {"stats", NULL, "Print each tank's statistics too", .enabled = &(outputs).stats},              \
    {"json", NULL, "Print the match object instead of a table", .enabled = &(outputs).json},       \
    {"results", "FILE", "Write the results as classic Robocode's -results does",                   \
     .text = &(outputs).results_path},                                                             \
    {"trace", "FILE", "Write every frame, unrounded, as JSON lines", .text = &(outputs).trace_path}, \
    {"logs", "FILE", "Write the robots' consoles as JSON lines", .text = &(outputs).logs_path}
// clang-format on

bool play_here(host_supply *supply, const match_plan *plan, const play_outputs *wanted,
               failure *why);
