/*
 * What a hosted bot prints, on its way to the log. The Bot APIs also send it along with intents,
 * but that misses all that comes before the first intent and after the last.
 */
#pragma once

#include "hosts/native_host.h"
#include "play/match_context.h"

/* Starts as all zeros. */
typedef struct {
    buffer unlogged;
    bool has_printed, has_had_advice, has_noted_error;
    char last_error[300]; /* the latest line that names an error, or "" */
} native_console;

/* Call it while waiting for the bot, which would be held up by a full pipe. */
void native_console_read(native_console *console, native_host *process);

/* Reads, and logs. Unless `is_last`, the start of a line waits for its end. */
void native_console_log(native_console *console, native_host *process, match_context *context,
                        int seat, bool is_last);

/* Notes the advice, unless it is NULL or the bot has had some, and frees it. */
void native_console_advise(native_console *console, match_context *context, int seat, char *advice);

void native_console_free(native_console *console);
