/* `tankard play BOT FILE.rrc`: one match for each line of a RoboRunner challenge. */
#pragma once

#include "cli/bot_files.h"
#include "cli/play_flags.h"

bool play_is_challenge(const play_request *request);
bool play_challenge(const play_request *request, bot_sources *sources, failure *why);
