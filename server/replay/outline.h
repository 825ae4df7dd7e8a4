/* What one pass over a round tells: its automatic cues, and what a timeline shows of it. */
#pragma once

#include "base/json.h"
#include "replay/cues.h"
#include "replay/recording.h"
#include "replay/stage.h"

/* Adds the cues. If `timeline` is an object, it sets its "energy_step", "energy" and "marks". */
bool outline_read(playback *reader, const stage_setup *setup, cue_list *cues, json_t *timeline,
                  failure *why);
