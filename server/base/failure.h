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

/* Failures that some caller, or some client, must tell from others of their kind. */
typedef enum {
    CODE_NONE,
    CODE_MALFORMED, /* the request cannot be read */
    CODE_NOT_SIGNED_IN,
    CODE_WRONG_PASSWORD,
    CODE_WRONG_METHOD,
    CODE_RATE_LIMITED,
    CODE_BUSY,
    CODE_QUOTA_EXCEEDED,
    CODE_NAME_TAKEN,
    CODE_VERSION_TAKEN,
    CODE_BOT_IN_USE,
    CODE_BOT_IS_PRIVATE,
    CODE_TRIAL_FAILED,
    CODE_BANNED,
    CODE_SEVERAL_BOTS,
    CODE_NO_BOT,
    CODE_MEMBER_MISSING,
    CODE_BUILD_FAILED,
    CODE_TIME_LIMIT,
    CODE_NEEDS_NAMESPACES,
    CODE_NO_SANDBOX,
    CODE_CANNOT_LEAVE_ROOT, /* these three are causes of having no sandbox */
    CODE_NO_MEMORY_PROGRAMS,
    CODE_NO_SCRATCH_FOLDER,
    CODE_LEASE_LOST,
    CODE_DUPLICATE, /* a unique index refused a row */
    CODE_DISK_FULL,
    CODE_COUNT
} failure_code;

typedef struct {
    failure_kind kind;
    failure_code code;
    char message[1024]; /* valid UTF-8, and names the cause. It is for the user or the operator */
} failure;

void failure_set(failure *why, failure_kind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* The code implies the kind. */
void failure_set_code(failure *why, failure_code code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Sets a FAILURE_SYSTEM whose message ends with the text of errno. */
void failure_set_errno(failure *why, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Puts "CONTEXT: " before the message. */
void failure_prefix(failure *why, const char *format, ...) __attribute__((format(printf, 2, 3)));

bool failure_is_users(const failure *why);

/* Turns "not found" into "invalid", for what a body names. Returns whether it was "not found". */
bool failure_blame_input(failure *why);

/* A name for programs to match, such as "not-found": the code's, or else the kind's. */
const char *failure_name(const failure *why);

/* The reverse, for a failure that was stored. An unknown name is a FAILURE_SYSTEM. */
void failure_set_named(failure *why, const char *name, const char *message);

/* What a stranger may be told. Our own failures name the operator's hosts, paths and tables. */
const char *failure_public_message(const failure *why);

/* For `return FAIL(...)`. They are macros so that static analysis sees the constant. */
#define FAIL(...) (failure_set(__VA_ARGS__), false)
#define FAIL_AS(...) (failure_set_code(__VA_ARGS__), false)
#define FAIL_ERRNO(...) (failure_set_errno(__VA_ARGS__), false)
