#include "base/json.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/encoding.h"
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

json_t *json_measure(double value) {
    return isfinite(value) ? json_real(round(value * 1e4) / 1e4 + 0.0) : json_null(); /* not -0 */
}

json_t *json_parse_saved(bytes text, size_t flags, json_error_t *error) {
    const char *encoding = encoding_skip_mark(&text);
    if (encoding != NULL && !text_equal(encoding, "UTF-8")) {
        *error = (json_error_t){.line = 1, .column = 1};
        snprintf(error->text, sizeof error->text, "it is %s, and JSON must be UTF-8", encoding);
        return NULL;
    }
    return json_loadb(text.size == 0 ? "" : (const char *)text.data, text.size, flags, error);
}

json_t *json_field(const json_t *object, const char *field) {
    json_t *value = json_object_get(object, field);
    return json_is_null(value) ? NULL : value;
}

int64_t json_integer_at(const json_t *object, const char *field) {
    return json_integer_value(json_object_get(object, field));
}

const char *json_text_at(const json_t *object, const char *field) {
    const char *text = json_string_value(json_object_get(object, field));
    return text == NULL ? "" : text;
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
            char *names = text_join(known);
            failure_set(why, FAILURE_INVALID, "unknown field \"%.80s\"; the fields are %s", key,
                        names);
            free(names);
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

bool json_read_range(const json_t *object, const char *field, int low, int high, int *value,
                     failure *why) {
    return json_read_int(object, field, value, why) &&
           (json_field(object, field) == NULL || (*value >= low && *value <= high) ||
            FAIL(why, FAILURE_INVALID, "%s must be from %d to %d, not %d", field, low, high,
                 *value));
}

bool json_read_short_text(const json_t *object, const char *field, size_t max_bytes,
                          const char **value, failure *why) {
    return json_read_text(object, field, value, why) &&
           (json_string_length(json_field(object, field)) <= max_bytes ||
            FAIL(why, FAILURE_INVALID, "%s is longer than the limit of %zu bytes", field,
                 max_bytes));
}

static bool parse_time(const char *text, int64_t *time_ms) {
    struct tm calendar = {0};
    const char *rest = strptime(text, "%Y-%m-%dT%H:%M:%S", &calendar);
    int64_t milliseconds = 0;
    if (rest != NULL && *rest == '.') {
        for (int worth = 100; *++rest >= '0' && *rest <= '9'; worth /= 10) {
            milliseconds += worth * (*rest - '0');
        }
    }
    rest = rest == NULL ? NULL : strptime(rest, "%z", &calendar);
    long offset_s = calendar.tm_gmtoff;
    int day = calendar.tm_mday;
    *time_ms = (timegm(&calendar) - offset_s) * 1000 + milliseconds;
    /* timegm() would turn the 30th of February into a day of March. */
    return rest != NULL && *rest == '\0' && calendar.tm_mday == day && *time_ms > 0;
}

bool json_read_time(const json_t *object, const char *field, int64_t *time_ms, failure *why) {
    const json_t *found = json_field(object, field);
    return found == NULL ||
           (json_is_string(found) && parse_time(json_string_value(found), time_ms)) ||
           json_refuse(field, "a time after 1970, such as \"2030-01-31T18:00:00Z\"", found, why);
}

bool json_read_choice(const json_t *object, const char *field, const char *const *choices,
                      const char **value, failure *why) {
    const json_t *found = json_field(object, field);
    if (found == NULL ||
        (json_is_string(found) && text_is_among(json_string_value(found), choices))) {
        return json_read_text(object, field, value, why);
    }
    char *names = text_join(choices);
    char *expected = text_format("one of %s", names);
    json_refuse(field, expected, found, why);
    free(expected);
    free(names);
    return false;
}

bool json_read_slug(const json_t *object, const char *field, const char **value, failure *why) {
    const char *text = json_string_value(json_field(object, field));
    size_t length = text == NULL ? 0 : strlen(text);
    *value = text;
    return (length > 0 && length <= SLUG_MAX_BYTES &&
            strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789-_") == length) ||
           FAIL(why, FAILURE_INVALID,
                "%s must be 1 to %d lower-case letters, digits, dashes and underscores", field,
                SLUG_MAX_BYTES);
}

double json_number_at(const json_t *object, const char *field) {
    return json_number_value(json_object_get(object, field));
}
