/* The command line of `tankard play`. */
#pragma once

#include "base/text.h"
#include "cli/options.h"
#include "cli/play_here.h"
#include "hosts/hosts.h"
#include "play/settings.h"

typedef struct {
    match_settings settings; /* not yet checked */
    hosts_settings supply;
    play_outputs outputs;
    text_list robots_folders; /* the caller frees them */
    command_line line;        /* its operands are the bots, perhaps after a battle file */
    int argc;
    char **argv;
} play_request;

play_request play_parse_flags(int argc, char **argv);

/* What the request's flags make of other settings than the defaults, such as a battle file's. */
match_settings play_apply_flags(const play_request *request, match_settings settings);
