/* What `tankard play` shows and writes while a match runs: progress, notes and files. */
#pragma once

#include <stdio.h>

#include "play/match.h"

typedef struct {
    const char *path; /* NULL if it is not wanted */
    FILE *stream;
} watch_file;

typedef struct {
    const match_plan *plan;
    watch_file trace, logs, results;
    const char *memory_folder;
    bool has_lost_data;
    failure cause_of_loss;
    bool shows_progress;
    int64_t next_redraw_ns;
    buffer line;
} play_watch;

/* Set `plan` and the paths first. Close the watch even if this fails. */
bool play_watch_open(play_watch *watch, failure *why);
match_observer play_watch_observer(play_watch *watch);

void play_watch_write_results(play_watch *watch, const match_result *result);

/* False, with `why` set, if something could not be written. */
bool play_watch_close(play_watch *watch, failure *why);
