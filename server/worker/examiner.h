/* Picks out of a trial's frames, log and result what the bot's author should hear of. No I/O. */
#pragma once

#include "store/trials.h"

enum { EXAMINER_MAX_BYTES = 8 * 1024 }; /* of the trace, and of the notes */

/* Starts as all zeros. */
typedef struct {
    buffer stack_trace; /* the first one printed */
    buffer notes;       /* the server's, each once */
    bool has_acted, has_thrown, has_hung;
} examiner;

void examiner_read_frame(examiner *self, const frame *world);
void examiner_read_round(examiner *self, const round_result *round);

/* Reports the worse of the bot's two copies. The text lasts until examiner_free(). */
trial_findings examiner_conclude(examiner *self, const match_result *result);

void examiner_free(examiner *self);
