#include "base/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/json.h"
#include "base/text.h"

static log_format chosen_format;
static _Thread_local log_subject current;

void log_set_format(log_format format) {
    chosen_format = format;
}

log_subject log_about(log_subject subject) {
    log_subject previous = current;
    current = subject;
    return previous;
}

static void append_text(buffer *line, const char *stamp, const char *level, const char *message) {
    buffer_printf(line, "%s %s: %s", stamp, level, message);
    if (current.request_id != NULL) {
        buffer_printf(line, " request_id=%s", current.request_id);
    }
    if (current.match_id != 0) {
        buffer_printf(line, " match_id=%lld", (long long)current.match_id);
    }
    if (current.attempt != 0) {
        buffer_printf(line, " attempt=%d", current.attempt);
    }
}

static void append_json(buffer *line, const char *stamp, const char *level, const char *message) {
    json_append_new(line,
                    json_pack("{ss ss ss ss* so* so*}", "time", stamp, "level", level, "message",
                              message, "request_id", current.request_id, "match_id",
                              current.match_id == 0 ? NULL : json_integer(current.match_id),
                              "attempt",
                              current.attempt == 0 ? NULL : json_integer(current.attempt)),
                    JSON_COMPACT);
}

void log_write(log_level level, const char *format, ...) {
    static const char *const LEVEL_NAMES[] = {"info", "warning", "error"};
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    /* Messages quote strangers, who must not forge lines or steer the terminal. */
    text_mend(message, strlen(message));
    text_blank_controls(message);

    time_t now = time(NULL);
    struct tm calendar;
    char stamp[32];
    strftime(stamp, sizeof stamp, "%FT%TZ", gmtime_r(&now, &calendar));
    buffer line = {0};
    (chosen_format == LOG_FORMAT_JSON ? append_json : append_text)(&line, stamp, LEVEL_NAMES[level],
                                                                   message);
    fprintf(stderr, "%s\n", buffer_text(&line));
    buffer_free(&line);
}
