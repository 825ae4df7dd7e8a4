/* How functions report errors: they return false (or NULL) and fill in a failure. */
#pragma once

#include <stdbool.h>

/* Says whose fault it was, which decides the HTTP status and the exit status. */
typedef enum {
    FAILURE_SYSTEM,      /* ours, or the machine's */
    FAILURE_UNAVAILABLE, /* something we depend on is away; trying again may help */
    FAILURE_INVALID,     /* the user's input is wrong */
    FAILURE_TOO_LARGE,   /* the user's input is past a stated limit */
    FAILURE_NOT_FOUND,
    FAILURE_GONE, /* it was there, and has been removed for good */
    FAILURE_CONFLICT,
    FAILURE_FORBIDDEN, /* it is not the user's, or is past their quota */
} failure_kind;

typedef struct {
    failure_kind kind;
    char message[1024]; /* valid UTF-8, names the cause, fit to show to the user */
} failure;

void failure_set(failure *why, failure_kind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Sets a FAILURE_SYSTEM whose message ends with the text of errno. */
void failure_set_errno(failure *why, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Puts "CONTEXT: " before the message. */
void failure_prefix(failure *why, const char *format, ...) __attribute__((format(printf, 2, 3)));

bool failure_is_users(const failure *why);

/* For `return FAIL(...)`. They are macros so that static analysis sees the constant. */
#define FAIL(...) (failure_set(__VA_ARGS__), false)
#define FAIL_ERRNO(...) (failure_set_errno(__VA_ARGS__), false)
