#include "play/native_console.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "hosts/native_advice.h"

/* How the Python API tells that a handler threw, after which it answers no more. */
#define HANDLER_FAILED "Unexpected error: "

void native_console_read(native_console *console, native_host *process) {
    native_host_read_console(process, &console->unlogged, ROUND_LOG_MAX_TURN_BYTES);
    console->has_printed |= console->unlogged.size > 0;
}

void native_console_advise(native_console *console, match_context *context, int seat,
                           char *advice) {
    if (advice != NULL && !console->has_had_advice) {
        round_log_note(&context->log, seat, context->turn, "%s", advice);
        console->has_had_advice = true;
    }
    free(advice);
}

/* Both languages indent the frames of a stack trace, but not the error. */
static void remember_error(native_console *console, char *text) {
    while (text != NULL) {
        const char *line = strsep(&text, "\n");
        if (strspn(line, " \t") == 0 &&
            (strstr(line, "Error") != NULL || strstr(line, "Exception") != NULL ||
             text_starts_with(line, HANDLER_FAILED))) {
            snprintf(console->last_error, sizeof console->last_error, "%s", line);
        }
    }
}

static size_t size_of_whole_lines(const buffer *text) {
    const uint8_t *end = text->size == 0 ? NULL : memrchr(text->data, '\n', text->size);
    return end == NULL ? 0 : (size_t)(end - text->data) + 1;
}

void native_console_log(native_console *console, native_host *process, match_context *context,
                        int seat, bool is_last) {
    enum { LONGEST_WAITING_LINE = 4096 };
    buffer *text = &console->unlogged;
    native_console_read(console, process);
    size_t size = size_of_whole_lines(text);
    size = is_last || text->size - size > LONGEST_WAITING_LINE ? text->size : size;
    if (size == 0) {
        return;
    }
    round_log_print(&context->log, seat, context->turn, (bytes){text->data, size});
    char *copy = text_format("%.*s", (int)size, text->data);
    if (!console->has_had_advice) {
        native_console_advise(console, context, seat,
                              native_advice_on_output(copy, native_host_runtimes(process)));
    }
    bool has_thrown = strstr(copy, "Traceback (most") != NULL || strstr(copy, "\n\tat ") != NULL ||
                      strstr(copy, HANDLER_FAILED) != NULL;
    remember_error(console, copy);
    if (has_thrown && !is_last && !console->has_noted_error && console->last_error[0] != '\0') {
        round_log_note(&context->log, seat, context->turn, "It threw: %s", console->last_error);
        console->has_noted_error = true;
    }
    free(copy);
    text->size -= size;
    memmove(text->data, text->data + size, text->size);
}

void native_console_free(native_console *console) {
    buffer_free(&console->unlogged);
}
