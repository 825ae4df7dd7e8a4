/* What one pass over a round tells: its automatic cues, and what a timeline shows of it. */
#pragma once

#include "base/json.h"
#include "recording/recording.h"
#include "scene/cues.h"
#include "scene/scene_builder.h"

/*
 * Adds the cues, and gives the turn of the last death, or 0. If `timeline` is an object, it sets
 * its "energy_step", "energy" and "marks".
 */
bool outline_read(playback *reader, const scene_setup *setup, cue_list *cues, int *last_death,
                  json_t *timeline, failure *why);
