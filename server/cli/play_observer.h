/* What a local match shows and writes while it runs: progress, notes and files. */
#pragma once

#include <stdio.h>

#include "cli/play_here.h"
#include "recording/recording.h"

typedef struct {
    const char *path; /* NULL if it is not wanted */
    FILE *stream;
} output_file;

typedef struct {
    const match_plan *plan;
    const play_outputs *wanted;
    output_file trace, logs, results, page;

    recorder *recorder; /* NULL unless recordings are needed */
    stats_counter stats;
    bool has_lost_data;
    failure cause_of_loss;
    bool shows_progress;
    int64_t next_redraw_ns;
    buffer line;
} play_observer;

/* Set the first group of members first. Close it even if this fails. */
bool play_observer_open(play_observer *self, failure *why);
match_observer play_observer_hooks(play_observer *self);

void play_observer_write_results(play_observer *self, const match_result *result);

/* False, with `why` set, if something could not be written. */
bool play_observer_close(play_observer *self, failure *why);
