#include "wire/parsing.h"

#include "base/text.h"

/* The first keeps tiny messages from piling up unnoticed. */
enum { MESSAGE_WEIGHT = 512, VALUE_WEIGHT = 64 };

typedef struct {
    size_t values;
    int depth;
} extent;

/* Exact enough for as much of the text as is JSON, and the parser goes no further. */
static extent measure(bytes text) {
    extent found = {0};
    int depth = 0;
    bool is_quoted = false;
    for (size_t at = 0; at < text.size; at++) {
        uint8_t mark = text.data[at];
        if (is_quoted || mark == '"') {
            is_quoted ^= mark == '"';
            at += mark == '\\';
            continue;
        }
        bool opens = mark == '{' || mark == '[';
        depth += opens - (mark == '}' || mark == ']');
        found.values += opens || mark == ',';
        found.depth = depth > found.depth ? depth : found.depth;
    }
    return found;
}

static bool check_extent(bytes text, size_t max_weight, size_t *weight, failure *why) {
    extent found = measure(text);
    *weight = MESSAGE_WEIGHT + text.size + VALUE_WEIGHT * found.values;
    if (found.depth > MESSAGE_MAX_DEPTH) {
        return FAIL(why, FAILURE_TOO_LARGE, "a message is nested deeper than the limit of %d",
                    MESSAGE_MAX_DEPTH);
    }
    return *weight <= max_weight ||
           FAIL(why, FAILURE_TOO_LARGE, "a message has too many values: %zu", found.values);
}

json_t *message_parse(bytes text, size_t max_weight, size_t *weight, failure *why) {
    if (!check_extent(text, max_weight, weight, why)) {
        return NULL;
    }
    json_error_t error;
    json_t *message = json_loadb(text.size == 0 ? "" : (const char *)text.data, text.size,
                                 JSON_ALLOW_NUL, &error);
    if (message == NULL) {
        failure_set(why, FAILURE_INVALID, "a message is not JSON: %s", error.text);
    } else if (message_type(message)[0] == '\0') {
        failure_set(why, FAILURE_INVALID, "a message is not an object with a type");
        json_decref(message);
        return NULL;
    }
    return message;
}

const char *message_type(const json_t *message) {
    const char *type = json_string_value(json_object_get(message, "type"));
    return type == NULL ? "" : type;
}

bool message_is(const json_t *message, const char *type) {
    return text_equal(message_type(message), type);
}
