/* What jansson leaves to its users: writing the way our outputs do, and reading strictly. */
#pragma once

#include <jansson.h>

#include "base/buffer.h"
#include "base/failure.h"

/* Appends the value, and releases it. `flags` are jansson's, such as JSON_INDENT(2). */
void json_append_new(buffer *out, json_t *value, size_t flags);

/* Appends an object or a list compactly, with enough digits to give the same doubles back. */
void json_append_exact(buffer *out, const json_t *value);

/* Milliseconds since 1970 as RFC 3339 text in UTC. Zero is null. */
json_t *json_timestamp(int64_t time_ms);

/* Zero is null. */
json_t *json_id(int64_t id);

/* To four decimals, which is finer than any score can tell. What is not finite is null. */
json_t *json_measure(double value);

/* Like json_loadb(), but passes over UTF-8's byte order mark, and names any other in its error. */
json_t *json_parse_saved(bytes text, size_t flags, json_error_t *error);

/* Refuses all but an object whose keys are in `known`, a list that NULL ends. */
bool json_check_fields(json_t *object, const char *const *known, failure *why);

/* Each leaves *value alone if the field is absent or null, and names it if it is mistyped. */
bool json_read_text(const json_t *object, const char *field, const char **value, failure *why);
bool json_read_bool(const json_t *object, const char *field, bool *value, failure *why);
bool json_read_number(const json_t *object, const char *field, double *value, failure *why);
bool json_read_int64(const json_t *object, const char *field, int64_t *value, failure *why);
bool json_read_int(const json_t *object, const char *field, int *value, failure *why);

bool json_read_range(const json_t *object, const char *field, int low, int high, int *value,
                     failure *why);
bool json_read_short_text(const json_t *object, const char *field, size_t max_bytes,
                          const char **value, failure *why);

/* RFC 3339, as milliseconds since 1970. */
bool json_read_time(const json_t *object, const char *field, int64_t *time_ms, failure *why);

/* One of `choices`, a list that NULL ends. */
bool json_read_choice(const json_t *object, const char *field, const char *const *choices,
                      const char **value, failure *why);

/* A name fit for a URL's path. Unlike the others, it must be there. */
enum { SLUG_MAX_BYTES = 64 };
bool json_read_slug(const json_t *object, const char *field, const char **value, failure *why);

/* Sets the failure "FIELD must be EXPECTED, not WHAT WAS FOUND", and returns false. */
bool json_refuse(const char *field, const char *expected, const json_t *found, failure *why);

/* The field's value, or NULL if it is absent or null. */
json_t *json_field(const json_t *object, const char *field);

/* For objects that we trust. They give 0 and "" if the field is absent or of another type. */
int64_t json_integer_at(const json_t *object, const char *field);
double json_number_at(const json_t *object, const char *field);
const char *json_text_at(const json_t *object, const char *field) __attribute__((returns_nonnull));
