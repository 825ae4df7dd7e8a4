#include "base/failure.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

typedef struct {
    failure_kind kind;
    const char *name;
    const char *public_message; /* or NULL, if the failure's own message is fit for anyone */
} failure_type;

#define OUR_FAULT "the server failed to answer; its log has the cause"
#define DATABASE_AWAY "the database is unavailable; try again shortly"

/* Clients match these names, so they never change. docs/api.md lists them. */
static const failure_type KINDS[] = {
    [FAILURE_SYSTEM] = {FAILURE_SYSTEM, "server-error", OUR_FAULT},
    [FAILURE_UNAVAILABLE] = {FAILURE_UNAVAILABLE, "unavailable", DATABASE_AWAY},
    [FAILURE_INVALID] = {FAILURE_INVALID, "invalid", NULL},
    [FAILURE_TOO_LARGE] = {FAILURE_TOO_LARGE, "too-large", NULL},
    [FAILURE_NOT_FOUND] = {FAILURE_NOT_FOUND, "not-found", NULL},
    [FAILURE_GONE] = {FAILURE_GONE, "gone", NULL},
    [FAILURE_CONFLICT] = {FAILURE_CONFLICT, "conflict", NULL},
    [FAILURE_FORBIDDEN] = {FAILURE_FORBIDDEN, "forbidden", NULL},
};

static const failure_type CODES[CODE_COUNT] = {
    [CODE_MALFORMED] = {FAILURE_INVALID, "malformed", NULL},
    [CODE_NOT_SIGNED_IN] = {FAILURE_FORBIDDEN, "not-signed-in", NULL},
    [CODE_WRONG_PASSWORD] = {FAILURE_FORBIDDEN, "wrong-password", NULL},
    [CODE_WRONG_METHOD] = {FAILURE_INVALID, "wrong-method", NULL},
    [CODE_RATE_LIMITED] = {FAILURE_FORBIDDEN, "rate-limited", NULL},
    [CODE_BUSY] = {FAILURE_UNAVAILABLE, "busy", NULL},
    [CODE_QUOTA_EXCEEDED] = {FAILURE_FORBIDDEN, "quota-exceeded", NULL},
    [CODE_NAME_TAKEN] = {FAILURE_FORBIDDEN, "name-taken", NULL},
    [CODE_VERSION_TAKEN] = {FAILURE_CONFLICT, "version-taken", NULL},
    [CODE_BOT_IN_USE] = {FAILURE_CONFLICT, "bot-in-use", NULL},
    [CODE_BOT_IS_PRIVATE] = {FAILURE_INVALID, "bot-is-private", NULL},
    [CODE_TRIAL_FAILED] = {FAILURE_CONFLICT, "trial-failed", NULL},
    [CODE_BANNED] = {FAILURE_FORBIDDEN, "banned", NULL},
    [CODE_SEVERAL_BOTS] = {FAILURE_INVALID, "several-bots", NULL},
    [CODE_NO_BOT] = {FAILURE_INVALID, "invalid", NULL},
    [CODE_MEMBER_MISSING] = {FAILURE_INVALID, "invalid", NULL},
    [CODE_BUILD_FAILED] = {FAILURE_INVALID, "build-failed", NULL},
    [CODE_TIME_LIMIT] = {FAILURE_TOO_LARGE, "too-large", NULL},
    [CODE_NEEDS_NAMESPACES] = {FAILURE_SYSTEM, "server-error", NULL},
    [CODE_NO_SANDBOX] = {FAILURE_SYSTEM, "server-error", OUR_FAULT},
    [CODE_CANNOT_LEAVE_ROOT] = {FAILURE_SYSTEM, "server-error", OUR_FAULT},
    [CODE_NO_MEMORY_PROGRAMS] = {FAILURE_SYSTEM, "server-error", OUR_FAULT},
    [CODE_NO_SCRATCH_FOLDER] = {FAILURE_SYSTEM, "server-error", OUR_FAULT},
    [CODE_LEASE_LOST] = {FAILURE_CONFLICT, "conflict", NULL},
    [CODE_DUPLICATE] = {FAILURE_CONFLICT, "conflict", "that exists already"},
    [CODE_DISK_FULL] = {FAILURE_UNAVAILABLE, "unavailable", DATABASE_AWAY},
};

static void set_message(failure *why, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

static void set_message(failure *why, const char *format, va_list arguments) {
    char message[sizeof why->message]; /* the arguments may point into why */
    vsnprintf(message, sizeof message, format, arguments);
    /* Messages quote user input, and may have been cut inside a character. */
    text_mend(message, strlen(message));
    memcpy(why->message, message, sizeof message);
}

void failure_set(failure *why, failure_kind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_message(why, format, arguments);
    va_end(arguments);
    why->kind = kind;
    why->code = CODE_NONE;
}

void failure_set_code(failure *why, failure_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_message(why, format, arguments);
    va_end(arguments);
    why->kind = CODES[code].kind;
    why->code = code;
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
    failure_code code = why->code;
    failure_set(why, why->kind, "%s: %s", context, why->message);
    why->code = code;
}

bool failure_is_users(const failure *why) {
    return why->kind != FAILURE_SYSTEM && why->kind != FAILURE_UNAVAILABLE;
}

bool failure_blame_input(failure *why) {
    bool was_not_found = why->kind == FAILURE_NOT_FOUND;
    why->kind = was_not_found ? FAILURE_INVALID : why->kind;
    return was_not_found;
}

static const failure_type *type_of(const failure *why) {
    return why->code == CODE_NONE ? &KINDS[why->kind] : &CODES[why->code];
}

const char *failure_name(const failure *why) {
    return type_of(why)->name;
}

void failure_set_named(failure *why, const char *name, const char *message) {
    failure_set(why, FAILURE_SYSTEM, "%s", message);
    for (size_t kind = 0; kind < COUNT_OF(KINDS); kind++) {
        if (text_equal(name, KINDS[kind].name)) {
            why->kind = (failure_kind)kind;
            return;
        }
    }
    for (failure_code code = CODE_NONE + 1; code < CODE_COUNT; code++) {
        if (text_equal(name, CODES[code].name)) {
            failure_set_code(why, code, "%s", message);
        }
    }
}

const char *failure_public_message(const failure *why) {
    const char *message = type_of(why)->public_message;
    return message == NULL ? why->message : message;
}
