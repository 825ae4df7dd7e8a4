/* The operator's log: one timestamped line per call, on standard error. Any thread may call. */
#pragma once

#include <stdint.h>

typedef enum { LOG_LEVEL_INFO, LOG_LEVEL_WARNING, LOG_LEVEL_ERROR } log_level;
typedef enum { LOG_FORMAT_TEXT, LOG_FORMAT_JSON } log_format;

/* Call it before any other thread starts. */
void log_set_format(log_format format);

/* What a thread is working on, which each of its lines then carries. */
typedef struct {
    const char *request_id; /* or NULL; it must last for as long as it is set */
    int64_t match_id;       /* or 0 */
    int attempt;            /* or 0 */
} log_subject;

/* For the calling thread. Returns the subject that it replaces, to be put back afterwards. */
log_subject log_about(log_subject subject);

void log_write(log_level level, const char *format, ...) __attribute__((format(printf, 2, 3)));

#define log_info(...) log_write(LOG_LEVEL_INFO, __VA_ARGS__)
#define log_warning(...) log_write(LOG_LEVEL_WARNING, __VA_ARGS__)
#define log_error(...) log_write(LOG_LEVEL_ERROR, __VA_ARGS__)
