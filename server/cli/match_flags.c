#include "cli/match_flags.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/text.h"

/* Reads exactly `count` numbers between separators. A question mark is NaN. */
static bool split_numbers(const char *value, const char *separators, double *numbers, int count) {
    char *copy = text_copy(value);
    char *rest = copy;
    bool good = true;
    for (int i = 0; i < count && good; i++) {
        const char *word = strsep(&rest, separators);
        numbers[i] = NAN;
        good = word != NULL && (text_equal(word, "?") || text_to_number(word, &numbers[i]));
    }
    good = good && rest == NULL;
    free(copy);
    return good;
}

bool flag_rules(const char *value, void *target, failure *why) {
    return rule_set_parse(value, target, why);
}

static bool is_whole(double number) {
    return fabs(number) <= INT_MAX && number == floor(number);
}

bool flag_size(const char *value, void *target, failure *why) {
    battlefield_rules *battlefield = target;
    double size[2];
    if (!split_numbers(value, "xX", size, 2) || !is_whole(size[0]) || !is_whole(size[1])) {
        return FAIL(why, FAILURE_INVALID, "expected a size such as 800x600, not \"%s\"", value);
    }
    battlefield->width = (int)size[0];
    battlefield->height = (int)size[1];
    return true;
}

bool flag_seed(const char *value, void *target, failure *why) {
    match_settings *settings = target;
    settings->seed_requested = true;
    return text_to_integer(value, &settings->seed) ||
           FAIL(why, FAILURE_INVALID, "expected a whole number, not \"%s\"", value);
}

bool flag_number(const char *value, void *target, failure *why) {
    return text_to_number(value, target) ||
           FAIL(why, FAILURE_INVALID, "expected a number, not \"%s\"", value);
}

bool flag_budget(const char *value, void *target, failure *why) {
    double *budget_ms = target;
    *budget_ms = TURN_BUDGET_OFF;
    return text_equal(value, "off") || (text_to_number(value, budget_ms) && *budget_ms > 0) ||
           FAIL(why, FAILURE_INVALID, "expected milliseconds or \"off\", not \"%s\"", value);
}

bool flag_start(const char *value, void *target, failure *why) {
    match_settings *settings = target;
    double start[3];
    if (!split_numbers(value, ",", start, 3)) {
        return FAIL(why, FAILURE_INVALID, "expected a start such as 200,150,90, not \"%s\"", value);
    }
    if (settings->start_count == MAX_SEATS) {
        return FAIL(why, FAILURE_INVALID, "a match has at most %d seats", MAX_SEATS);
    }
    settings->starts[settings->start_count++] = (start_position){start[0], start[1], start[2]};
    return true;
}

bool flag_folder(const char *value, void *folders, failure *why) {
    text_list_add(folders, text_copy(value));
    return file_is_folder(value) || FAIL(why, FAILURE_NOT_FOUND, "there is no folder %s", value);
}
