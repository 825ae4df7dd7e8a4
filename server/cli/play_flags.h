/* The command line of `tankard play`. */
#pragma once

#include "cli/options.h"
#include "match/settings.h"
#include "pool/pool.h"

typedef struct {
    match_settings settings; /* not yet checked */
    pool_settings pool;
    bool json;
    const char *trace_path, *logs_path;
} play_request;

/* The operands are the bots. */
command_line play_parse_flags(play_request *request, int argc, char **argv);
