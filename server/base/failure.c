#include "base/failure.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

void failure_set(failure *why, failure_kind kind, const char *format, ...) {
    char message[sizeof why->message]; /* the arguments may point into why */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    /* Messages quote user input, and may have been cut inside a character. */
    text_mend(message, strlen(message));
    why->kind = kind;
    memcpy(why->message, message, sizeof message);
}

void failure_set_errno(failure *why, const char *format, ...) {
    char scratch[128];
    const char *cause = strerror_r(errno, scratch, sizeof scratch);
    char attempt[sizeof why->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(attempt, sizeof attempt, format, arguments);
    va_end(arguments);
    failure_set(why, FAILURE_SYSTEM, "%s: %s", attempt, cause);
}

void failure_prefix(failure *why, const char *format, ...) {
    char context[sizeof why->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    failure_set(why, why->kind, "%s: %s", context, why->message);
}

bool failure_is_users(const failure *why) {
    return why->kind != FAILURE_SYSTEM && why->kind != FAILURE_UNAVAILABLE;
}
