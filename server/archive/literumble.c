#include "archive/literumble.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/text.h"

/* More would overflow a pairing's sums. A bot's own count is that of all its pairings. */
enum { MAX_PAIRING_BATTLES = 200000 };

/* Past so many battles LiteRumble's mean is a rolling one, and its interval stops narrowing. */
enum { ROLLING_BATTLES = 5000 };

static bool read_percentage(const json_t *row, const char *field, double *value, failure *why) {
    const json_t *found = json_field(row, field);
    *value = json_number_value(found);
    return (json_is_number(found) && *value >= 0 && *value <= 100) ||
           FAIL(why, FAILURE_INVALID, "%s must be a number from 0 to 100", field);
}

/* It is in UTC, as in "2030-01-31 18:00:00". A bot without battles may have none. */
static bool read_latest(const json_t *row, literumble_row *found, failure *why) {
    const char *text = json_text_at(row, "latest");
    json_t *time = json_pack("{so}", "latest",
                             json_sprintf("%.10s%s%sZ", text, strlen(text) > 10 ? "T" : "",
                                          strlen(text) > 10 ? text + 11 : ""));
    bool is_time = json_read_time(time, "latest", &found->latest_ms, why) && found->latest_ms > 0;
    json_decref(time);
    return is_time || found->battles == 0 ||
           FAIL(why, FAILURE_INVALID, "latest must be a time such as \"2030-01-31 18:00:00\"");
}

static bool read_row(const json_t *row, literumble_row *found, failure *why) {
    const char *label = json_text_at(row, "name");
    size_t length = strcspn(label, " ");
    found->name = text_format("%.*s", (int)length, label);
    found->version = text_copy(label + length + (label[length] == ' '));
    found->battles = -1;
    return (length > 0 || FAIL(why, FAILURE_INVALID, "name is missing")) &&
           json_read_int64(row, "battles", &found->battles, why) &&
           (found->battles >= 0 || FAIL(why, FAILURE_INVALID, "battles must be a count")) &&
           read_latest(row, found, why);
}

/*
 * LiteRumble's published source gives 1.96 times the root of scatter / (n (n - 1)), and nothing for
 * one battle. The live site adds three battles of variance 16, so one battle shows 7.84. Only that
 * site's answers have "oppAPS".
 */
static bool has_padded_intervals(const json_t *pairings) {
    bool is_padded = false;
    for (size_t i = 0; !is_padded && i < json_array_size(pairings); i++) {
        const json_t *row = json_array_get(pairings, i);
        is_padded =
            json_field(row, "oppAPS") != NULL || (json_integer_at(row, "battles") == 1 &&
                                                  json_number_value(json_field(row, "APS_CI")) > 0);
    }
    return is_padded;
}

static double scatter_of(double interval, int64_t battles, bool is_padded) {
    double n = fmin((double)battles, ROLLING_BATTLES);
    double error = pow(fmax(interval, 0) / 1.96, 2);
    double scatter = is_padded ? error * n * (n + 2) - 3 * 16 : error * n * (n - 1);
    /* No share lies further than 50 from the mean of all, on average. */
    return battles < 2 ? 0 : fmin(fmax(scatter, 0), 50 * 50 * n) * (double)battles / n;
}

static bool read_pairing(const json_t *row, bool is_padded, literumble_row *found, failure *why) {
    double interval = -1;
    bool good = read_percentage(row, "APS", &found->share, why) &&
                read_percentage(row, "survival", &found->survival, why) &&
                json_read_number(row, "APS_CI", &interval, why) &&
                (found->battles <= MAX_PAIRING_BATTLES ||
                 FAIL(why, FAILURE_INVALID, "battles must be at most %d", MAX_PAIRING_BATTLES));
    found->scatter = good ? scatter_of(interval, found->battles, is_padded) : 0;
    return good;
}

static int compare_rows(const void *left, const void *right) {
    const literumble_row *a = left;
    const literumble_row *b = right;
    int by_name = strcmp(a->name, b->name);
    return by_name != 0 ? by_name : strcmp(a->version, b->version);
}

static bool sort_rows(literumble_answer *answer, failure *why) {
    literumble_row *rows = answer->rows.items;
    if (answer->rows.count > 1) {
        qsort(rows, answer->rows.count, sizeof *rows, compare_rows);
    }
    for (size_t i = 1; i < answer->rows.count; i++) {
        if (compare_rows(&rows[i - 1], &rows[i]) == 0) {
            return FAIL(why, FAILURE_INVALID, "it lists %.200s %.80s twice", rows[i].name,
                        rows[i].version);
        }
    }
    return true;
}

static bool read_rows(const json_t *rows, literumble_answer *answer, failure *why) {
    if (json_array_size(rows) > LITERUMBLE_MAX_ROWS) {
        return FAIL(why, FAILURE_TOO_LARGE, "it lists more than %d bots", LITERUMBLE_MAX_ROWS);
    }
    bool is_padded = has_padded_intervals(rows);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        LIST_ADD(&answer->rows, (literumble_row){0});
        literumble_row *found = &answer->rows.items[i];
        if (!read_row(row, found, why) ||
            (answer->is_details && !read_pairing(row, is_padded, found, why))) {
            failure_prefix(why, "row %zu (%.200s)", i + 1, json_text_at(row, "name"));
            return false;
        }
        answer->latest_ms =
            found->latest_ms > answer->latest_ms ? found->latest_ms : answer->latest_ms;
    }
    return sort_rows(answer, why);
}

static bool read_value(const json_t *value, literumble_answer *answer, failure *why) {
    if (json_is_array(value)) {
        return read_rows(value, answer, why);
    }
    answer->is_details = true;
    const json_t *pairings = json_field(value, "pairingsList");
    return (json_is_array(pairings) ||
            FAIL(
                why, FAILURE_INVALID,
                "it is neither a Rankings answer nor a BotDetails answer with its pairingsList")) &&
           read_row(value, &answer->subject, why) && read_rows(pairings, answer, why);
}

/* LiteRumble gives its errors as plain text, with the status 200. */
static bool explain(const char *text, const json_error_t *error, failure *why) {
    text += strspn(text, " \t\r\n");
    if (text[0] == '[' || text[0] == '{') {
        return FAIL(why, FAILURE_INVALID, "it is not whole JSON: %s, on line %d", error->text,
                    error->line);
    }
    if (text[0] == '<') {
        return FAIL(why, FAILURE_INVALID, "it is a web page; LiteRumble gives JSON with api=1");
    }
    failure_set(why, FAILURE_INVALID, "it is no JSON, but says \"%.200s\"", text);
    text_blank_controls(why->message);
    return false;
}

bool literumble_read(bytes content, literumble_answer *answer, failure *why) {
    *answer = (literumble_answer){0};
    buffer text = {0};
    encoding_to_utf8(content, &text);
    json_error_t error;
    json_t *value = json_loads(buffer_text(&text), 0, &error);
    bool good =
        value == NULL ? explain(buffer_text(&text), &error, why) : read_value(value, answer, why);
    json_decref(value);
    buffer_free(&text);
    return good;
}

void literumble_free(literumble_answer *answer) {
    for (size_t i = 0; i < answer->rows.count; i++) {
        free(answer->rows.items[i].name);
        free(answer->rows.items[i].version);
    }
    free(answer->rows.items);
    free(answer->subject.name);
    free(answer->subject.version);
    *answer = (literumble_answer){0};
}
