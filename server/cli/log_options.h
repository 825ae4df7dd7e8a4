/* A row for a command's table of options, for the commands that run for long. */
#pragma once

#include "base/log.h"
#include "base/text.h"
#include "cli/options.h"

static inline bool parse_log_format(const char *value, void *target, failure *why) {
    (void)target;
    log_set_format(text_equal(value, "json") ? LOG_FORMAT_JSON : LOG_FORMAT_TEXT);
    return text_equal(value, "json") || text_equal(value, "text") ||
           FAIL(why, FAILURE_INVALID, "expected text or json, not \"%s\"", value);
}

#define LOG_OPTIONS                                                                                \
    { "log-format", "FORMAT", "text (the default) or json", .parse = parse_log_format }
