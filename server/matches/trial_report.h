/* Picks out of a trial's frames, log and result what the bot's author should hear of. No I/O. */
#pragma once

#include "base/buffer.h"
#include "engine/frame.h"
#include "play/result.h"

typedef struct {
    const char *outcome;
    int skipped_turns;
    const char *stack_trace, *notes; /* NULL if there were none */
} trial_findings;

enum { TRIAL_REPORT_MAX_BYTES = 8 * 1024 }; /* of the trace, and of the notes */

/* Starts as all zeros. */
typedef struct {
    buffer stack_trace; /* the first one printed */
    buffer notes;       /* the server's, each once */
    bool has_acted, has_thrown, has_hung;
} trial_report;

void trial_report_add_frame(trial_report *self, const frame *world);
void trial_report_add_round(trial_report *self, const round_result *round);

/* Reports the worse of the bot's two copies. The text lasts until trial_report_free(). */
trial_findings trial_report_conclude(trial_report *self, const match_result *result);

void trial_report_free(trial_report *self);
