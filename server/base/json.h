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

/* Refuses all but an object whose keys are in `known`, a list that NULL ends. */
bool json_check_fields(json_t *object, const char *const *known, failure *why);

/* Each leaves *value alone if the field is absent or null, and names it if it is mistyped. */
bool json_read_text(const json_t *object, const char *field, const char **value, failure *why);
bool json_read_bool(const json_t *object, const char *field, bool *value, failure *why);
bool json_read_number(const json_t *object, const char *field, double *value, failure *why);
bool json_read_int64(const json_t *object, const char *field, int64_t *value, failure *why);
bool json_read_int(const json_t *object, const char *field, int *value, failure *why);

/* Sets the failure "FIELD must be EXPECTED, not WHAT WAS FOUND", and returns false. */
bool json_refuse(const char *field, const char *expected, const json_t *found, failure *why);

/* The field's value, or NULL if it is absent or null. */
json_t *json_field(const json_t *object, const char *field);
