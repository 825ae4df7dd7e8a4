#include "play/round_log.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* What an entry costs beside its text, so that a byte a turn cannot fill the store. */
enum { ENTRY_OVERHEAD = 32 };

/* Makes an entry of the text from `start` on. */
static void add_entry(round_log *log, int seat, int turn, size_t start) {
    size_t size = log->text.size - start;
    if (size == 0) {
        return;
    }
    LIST_ADD(&log->entries, (log_entry){.seat = seat, .turn = turn, .text.size = size});
    log->used[seat] += size + ENTRY_OVERHEAD;
    if (log->used[seat] >= log->limit) {
        round_log_note(log, seat, turn,
                       "The log has reached its limit of %zu bytes; later output is left out.",
                       log->limit);
    }
}

void round_log_read_console(round_log *log, int seat, int turn, host *peer) {
    size_t start = log->text.size;
    if (log->used[seat] < log->limit) {
        host_read_console(peer, &log->text);
        add_entry(log, seat, turn, start);
    }
}

void round_log_print(round_log *log, int seat, int turn, bytes text) {
    size_t start = log->text.size;
    if (log->used[seat] < log->limit && text.size > 0) {
        buffer_append(&log->text, text.data,
                      text.size < ROUND_LOG_MAX_TURN_BYTES ? text.size : ROUND_LOG_MAX_TURN_BYTES);
        text_mend((char *)log->text.data + start, log->text.size - start);
        add_entry(log, seat, turn, start);
    }
}

void round_log_note(round_log *log, int seat, int turn, const char *format, ...) {
    char note[1200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    text_mend(note, strlen(note));

    buffer_printf(&log->text, "%s\n", note);
    LIST_ADD(&log->entries,
             (log_entry){
                 .seat = seat, .turn = turn, .from_server = true, .text.size = strlen(note) + 1});
}

void round_log_finish(round_log *log, round_result *round) {
    log_entries_point_at(log->entries.items, log->entries.count, log->text.data);
    round->log = log->entries.items;
    round->log_count = log->entries.count;
    log->entries.count = 0;
    log->text.size = 0;
}

void round_log_free(round_log *log) {
    free(log->entries.items);
    buffer_free(&log->text);
}
