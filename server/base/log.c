#include "base/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>

void log_write(log_level level, const char *format, ...) {
    static const char *const LEVEL_NAMES[] = {"info", "warning", "error"};
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    /* Messages quote strangers, who must not forge lines or steer the terminal. */
    for (char *c = message; *c != '\0'; c++) {
        if ((unsigned char)*c < ' ') {
            *c = ' ';
        }
    }
    time_t now = time(NULL);
    struct tm calendar;
    char stamp[32];
    strftime(stamp, sizeof stamp, "%FT%TZ", gmtime_r(&now, &calendar));
    fprintf(stderr, "%s %s: %s\n", stamp, LEVEL_NAMES[level], message);
}
