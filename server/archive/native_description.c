#include "archive/native_description.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"

static const struct {
    const char *name, *older_name;
    bool is_list;
    size_t api_max_bytes; /* of the text, or of each item */
} FIELDS[] = {
    {"name", NULL, false, 30},
    {"version", NULL, false, 20},
    {"authors", "author", true, 50},
    {"description", NULL, false, 250},
    {"homepage", "url", false, 150},
    {"countryCodes", "countryCode", true, 20},
    {"gameTypes", NULL, true, 20},
    {"platform", NULL, false, 30},
    {"programmingLang", NULL, false, 30},
    {"initialPosition", NULL, false, SIZE_MAX},
    {"base", NULL, false, SIZE_MAX},
    {"teamMembers", NULL, true, SIZE_MAX},
};

static bool is_named_as_one(const file_set *files, const char *path) {
    static const char *const SIBLINGS[] = {".py", ".java", ".class", ".jar", ".cs", ".js", ".ts"};
    char *stem = text_stem(path);
    char *own_folder = text_format("%s/%s", text_file_name(stem), text_file_name(stem));
    bool found = text_ends_with_path(stem, own_folder);
    for (size_t i = 0; i < COUNT_OF(SIBLINGS); i++) {
        found = found || file_set_find(files, stem, SIBLINGS[i]) != NULL;
    }
    free(own_folder);
    free(stem);
    return found;
}

bool native_description_is_meant(const file_set *files, const package_file *file) {
    static const char *const OTHERS[] = {"package.json", "composer.json", "bower.json", NULL};
    if (!text_ends_with(file->path, ".json") || text_is_among(text_file_name(file->path), OTHERS)) {
        return false;
    }
    bool is_named = is_named_as_one(files, file->path);
    bytes text = file->content;
    if (text.size > NATIVE_DESCRIPTION_MAX_BYTES ||
        !(is_named || bytes_contain(text, "\"author"))) {
        return is_named && bytes_contain(text, "\"version\"");
    }
    json_error_t error;
    json_t *json = json_parse_saved(text, 0, &error);
    bool has_name = json_field(json, "name") != NULL;
    bool has_version = json_field(json, "version") != NULL;
    bool has_authors = json_field(json, "authors") != NULL || json_field(json, "author") != NULL;
    bool is_meant =
        is_named ? json == NULL || has_name || has_authors : has_name && has_version && has_authors;
    json_decref(json);
    return is_meant;
}

static bool check_line(const char *field, const char *text, size_t limit, failure *why) {
    bool good = text != NULL && text[0] != '\0' && strlen(text) <= limit && text[0] != ' ' &&
                !text_ends_with(text, " ");
    for (const char *at = text; good && *at != '\0'; at++) {
        good = !iscntrl((unsigned char)*at);
    }
    return good || FAIL(why, FAILURE_INVALID,
                        "%s must be given, as one line of at most %zu bytes with no space at "
                        "either end",
                        field, limit);
}

bool native_check_identity(const char *name, const char *version, failure *why) {
    return check_line("name", name, PACKAGE_MAX_NAME_BYTES, why) &&
           check_line("version", version, PACKAGE_MAX_VERSION_BYTES, why);
}

static void add_item(json_t *list, const char *text) {
    char *copy = text_copy(text == NULL ? "" : text);
    const char *item = text_trim(copy);
    if (item[0] != '\0') {
        json_array_append_new(list, json_string(item));
    }
    free(copy);
}

/* Early releases wrote a list as one text with commas. */
static json_t *list_of(const json_t *value) {
    json_t *list = json_array();
    for (size_t i = 0; i < json_array_size(value); i++) {
        add_item(list, json_string_value(json_array_get(value, i)));
    }
    char *copy = json_is_string(value) ? text_copy(json_string_value(value)) : NULL;
    for (char *rest = copy; rest != NULL;) {
        add_item(list, strsep(&rest, ","));
    }
    free(copy);
    return list;
}

static json_t *in_todays_spelling(json_t *written) {
    json_t *description = json_copy(written);
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
        json_t *value = json_field(written, FIELDS[i].name);
        if (value == NULL && FIELDS[i].older_name != NULL) {
            value = json_field(written, FIELDS[i].older_name);
        }
        json_object_del(description, FIELDS[i].name);
        if (FIELDS[i].is_list && value != NULL) {
            json_object_set_new(description, FIELDS[i].name, list_of(value));
        } else if (json_string_length(value) > 0) {
            json_object_set(description, FIELDS[i].name, value);
        }
    }
    if (json_array_size(json_field(description, "authors")) == 0) {
        json_object_set_new(description, "authors", json_pack("[s]", NATIVE_DEFAULT_AUTHOR));
    }
    return description;
}

json_t *native_description_read(bytes text, failure *why) {
    if (text.size > NATIVE_DESCRIPTION_MAX_BYTES) {
        failure_set(why, FAILURE_TOO_LARGE, "it is larger than the limit of 64 KiB");
        return NULL;
    }
    json_error_t error;
    json_t *written = json_parse_saved(text, 0, &error);
    const char *name = NULL;
    const char *version = NATIVE_DEFAULT_VERSION;
    const char *base = NULL;
    bool good =
        (written != NULL || FAIL(why, FAILURE_INVALID, "line %d is not valid JSON in UTF-8: %s",
                                 error.line, error.text)) &&
        json_read_text(written, "name", &name, why) &&
        json_read_text(written, "version", &version, why) &&
        json_read_text(written, "base", &base, why) && native_check_identity(name, version, why);
    json_t *description = good ? in_todays_spelling(written) : NULL;
    json_decref(written);
    return description;
}

static json_t *shortened(const json_t *text, size_t max_bytes) {
    size_t size = json_string_length(text) < max_bytes ? json_string_length(text) : max_bytes;
    while (!text_is_valid(json_string_value(text), size)) {
        size--;
    }
    return json_stringn(json_string_value(text), size);
}

json_t *native_description_for_api(const json_t *description) {
    enum { API_MAX_ITEMS = 10 };
    json_t *copy = json_deep_copy(description);
    json_object_set_new(copy, "version", json_string(NATIVE_DEFAULT_VERSION));
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
        const json_t *value = json_field(description, FIELDS[i].name);
        size_t max_bytes = FIELDS[i].api_max_bytes;
        if (value == NULL) {
            continue;
        }
        json_t *fitting = FIELDS[i].is_list ? json_array() : shortened(value, max_bytes);
        for (size_t j = 0; j < json_array_size(value) && j < API_MAX_ITEMS; j++) {
            json_array_append_new(fitting, shortened(json_array_get(value, j), max_bytes));
        }
        json_object_set_new(copy, FIELDS[i].name, fitting);
    }
    json_object_del(copy, "initialPosition"); /* starts are the match's to choose */
    return copy;
}

char *native_description_text(const json_t *description, const char *field) {
    const json_t *list = json_field(description, field);
    buffer text = {0};
    buffer_printf(&text, "%s", json_text_at(description, field));
    for (size_t i = 0; i < json_array_size(list); i++) {
        buffer_printf(&text, "%s%s", i > 0 ? ", " : "", json_string_value(json_array_get(list, i)));
    }
    return buffer_text(&text);
}
