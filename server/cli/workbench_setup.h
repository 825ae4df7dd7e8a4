/* From the command line of `testbed` or of a local `compare` to bots that are ready to play. */
#pragma once

#include "cli/host_options.h"
#include "cli/order_flags.h"
#include "cli/play_bots.h"
#include "workbench/local_match.h"

typedef struct {
    hosts_settings hosts;
    int jobs; /* 0 for one on each core */
    const char *cache_folder;
    bool skips_cache;
} workbench_flags;

#define USUAL_WORKBENCH_FLAGS                                                                      \
    {                                                                                              \
        .hosts = {.robot_memory_mb = HOSTS_DEFAULT_ROBOT_MEMORY_MB, .is_quiet = true }             \
    }

/* Rows for a command's table of options. */
// clang-format off
#define WORKBENCH_OPTIONS(flags)                                                                   \
    {"jobs", "N", "Matches to play here at once (one for each core)", .integer = &(flags).jobs,    \
     .low = 1, .high = 256},                                                                       \
    {"cache", "DIR", "Where local results are kept (~/.cache/tankard)",                            \
     .text = &(flags).cache_folder},                                                               \
    {"no-cache", NULL, "Play every match, and keep none", .enabled = &(flags).skips_cache},        \
    HOST_OPTIONS((flags).hosts)
// clang-format on

typedef struct {
    workbench bench;
    local_bots bots; /* those under test, and then each opponent's */
    size_t tested_count;
    opponent_list named;
    LIST(opposition) opponents;
    text_list labels;
    char *usual_cache;
} workbench_setup;

/* Reads the bots, and names all that are missing. Free the setup whatever the outcome. */
bool workbench_read(workbench_setup *self, order_flags *order, char *const *tested, size_t count,
                    failure *why);

/* Starts the hosts, builds what is source, and checks each match's settings. */
bool workbench_open(workbench_setup *self, const workbench_flags *flags, failure *why);

void workbench_free(workbench_setup *self);
