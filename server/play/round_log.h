/* Gathers what robots print during a round, and our notes about them. */
#pragma once

#include "base/memory.h"
#include "hosts/host.h"
#include "play/result.h"

/* Of one seat's console. It is the same for a classic robot. */
enum { ROUND_LOG_MAX_TURN_BYTES = 50000 };

typedef struct {
    size_t limit; /* bytes per seat for the whole match; notes are kept regardless */
    size_t used[MAX_SEATS];
    LIST(log_entry) entries; /* until round_log_finish(), their text has only its size */
    buffer text;
} round_log;

void round_log_read_console(round_log *log, int seat, int turn, host *peer);
void round_log_print(round_log *log, int seat, int turn, bytes text);
void round_log_note(round_log *log, int seat, int turn, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Lends the entries to `round` until the log is next used, and starts afresh. */
void round_log_finish(round_log *log, round_result *round);

void round_log_free(round_log *log);
