#include "base/json.h"

#include <limits.h>
#include <math.h>
#include <time.h>

#include "base/text.h"

static int append_piece(const char *piece, size_t size, void *out) {
    buffer_append(out, piece, size);
    return 0;
}

void json_append_new(buffer *out, json_t *value, size_t flags) {
    /* With jansson's own 17 digits, 0.1 would come out as 0.10000000000000001. */
    json_dump_callback(value, append_piece, out, flags | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    json_decref(value);
}

void json_append_exact(buffer *out, const json_t *value) {
    json_dump_callback(value, append_piece, out, JSON_COMPACT);
}

json_t *json_timestamp(int64_t time_ms) {
    if (time_ms == 0) {
        return json_null();
    }
    time_t seconds = time_ms / 1000;
    struct tm calendar;
    char stamp[32];
    strftime(stamp, sizeof stamp, "%FT%T", gmtime_r(&seconds, &calendar));
    return json_sprintf("%s.%03dZ", stamp, (int)(time_ms % 1000));
}

json_t *json_id(int64_t id) {
    return id == 0 ? json_null() : json_integer(id);
}

json_t *json_field(const json_t *object, const char *field) {
    json_t *value = json_object_get(object, field);
    return json_is_null(value) ? NULL : value;
}

bool json_refuse(const char *field, const char *expected, const json_t *found, failure *why) {
    buffer shown = {0};
    if (json_is_object(found) || json_is_array(found)) {
        buffer_printf(&shown, json_is_array(found) ? "a list" : "an object");
    } else {
        json_append_new(&shown, json_deep_copy(found), 0);
    }
    failure_set(why, FAILURE_INVALID, "%s must be %s, not %.80s", field, expected,
                buffer_text(&shown));
    buffer_free(&shown);
    return false;
}

bool json_check_fields(json_t *object, const char *const *known, failure *why) {
    if (!json_is_object(object)) {
        return json_refuse("the value", "an object", object, why);
    }
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value) {
        if (!text_is_among(key, known)) {
            buffer names = {0};
            for (const char *const *name = known; *name != NULL; name++) {
                buffer_printf(&names, name == known ? "%s" : ", %s", *name);
            }
            failure_set(why, FAILURE_INVALID, "unknown field \"%.80s\"; the fields are %s", key,
                        buffer_text(&names));
            buffer_free(&names);
            return false;
        }
    }
    return true;
}

bool json_read_text(const json_t *object, const char *field, const char **value, failure *why) {
    const json_t *found = json_field(object, field);
    if (json_is_string(found)) {
        *value = json_string_value(found);
        return true;
    }
    return found == NULL || json_refuse(field, "a string", found, why);
}

bool json_read_bool(const json_t *object, const char *field, bool *value, failure *why) {
    const json_t *found = json_field(object, field);
    if (json_is_boolean(found)) {
        *value = json_is_true(found);
        return true;
    }
    return found == NULL || json_refuse(field, "true or false", found, why);
}

bool json_read_number(const json_t *object, const char *field, double *value, failure *why) {
    const json_t *found = json_field(object, field);
    if (json_is_number(found)) {
        *value = json_number_value(found);
        return true;
    }
    return found == NULL || json_refuse(field, "a number", found, why);
}

bool json_read_int64(const json_t *object, const char *field, int64_t *value, failure *why) {
    const json_t *found = json_field(object, field);
    if (json_is_integer(found)) {
        *value = json_integer_value(found);
        return true;
    }
    /* Some writers spell 10 as 10.0, which JSON Schema also counts as an integer. */
    double number = json_real_value(found);
    if (json_is_real(found) && number == trunc(number) && fabs(number) < 0x1p53) {
        *value = (int64_t)number;
        return true;
    }
    return found == NULL || json_refuse(field, "a whole number", found, why);
}

bool json_read_int(const json_t *object, const char *field, int *value, failure *why) {
    int64_t wide = *value;
    if (!json_read_int64(object, field, &wide, why)) {
        return false;
    }
    if (wide < INT_MIN || wide > INT_MAX) {
        return FAIL(why, FAILURE_INVALID, "%s is out of range: %lld", field, (long long)wide);
    }
    *value = (int)wide;
    return true;
}
