#include "base/text.h"

#include "base/failure.h"
#include "base/json.h"
#include "base/memory.h"
#include "support/unit.h"

TEST(mending_keeps_good_text_and_replaces_each_bad_byte) {
    static const char *const CASES[][2] = {
        {"caf\xC3\xA9 \xF0\x9F\x8E\xAF", "caf\xC3\xA9 \xF0\x9F\x8E\xAF"},
        {"caf\xE9", "caf?"},          /* Latin-1 */
        {"\xC0\xAF", "??"},           /* overlong */
        {"\xED\xA0\x80", "???"},      /* a surrogate */
        {"\xF4\x90\x80\x80", "????"}, /* past U+10FFFF */
        {"cut\xE2\x82", "cut??"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char text[32] = {0};
        memcpy(text, CASES[i][0], strlen(CASES[i][0]));
        text_mend(text, strlen(text));
        assert_string_equal(text, CASES[i][1]);
    }
}

TEST(any_bytes_are_valid_once_mended) {
    uint64_t stream = 1;
    for (int trial = 0; trial < 2000; trial++) {
        char text[12];
        for (size_t i = 0; i < sizeof text; i++) {
            text[i] = (char)(uint8_t)unit_random(&stream, 0, 256);
        }
        text_mend(text, sizeof text);
        assert_true(text_is_valid(text, sizeof text));
        assert_null(memchr(text, 0, sizeof text));
    }
}

TEST(saved_json_may_have_only_the_mark_of_utf8) {
    json_error_t error;
    json_t *list = json_parse_saved(bytes_of_text("\uFEFF[1]"), 0, &error);
    assert_int_equal(json_array_size(list), 1);
    json_decref(list);
    assert_null(json_parse_saved((bytes){(const uint8_t *)"\xFF\xFE[\0]\0", 6}, 0, &error));
    assert_string_equal(error.text, "it is UTF-16LE, and JSON must be UTF-8");
    assert_null(json_parse_saved((bytes){0}, 0, &error));
}

TEST(numbers_are_parsed_whole_or_not_at_all) {
    int64_t integer = 0;
    double number = 0;
    assert_true(text_to_integer("-12", &integer));
    assert_int_equal(integer, -12);
    assert_true(text_to_number("2.5e1", &number));
    assert_near(number, 25, 0);
    static const char *const BAD[] = {"", " 1", "1 ", "1x", "0x10", "nan", "inf", "1e999", "-"};
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        assert_false(text_to_integer(BAD[i], &integer));
        assert_false(text_to_number(BAD[i], &number));
    }
    assert_false(text_to_integer("9223372036854775808", &integer));
}

TEST(a_failure_keeps_its_kind_under_a_prefix) {
    failure why;
    failure_set(&why, FAILURE_INVALID, "bad \xFF");
    failure_prefix(&why, "bot %d", 2);
    assert_int_equal(why.kind, FAILURE_INVALID);
    assert_string_equal(why.message, "bot 2: bad ?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mending_keeps_good_text_and_replaces_each_bad_byte),
        cmocka_unit_test(any_bytes_are_valid_once_mended),
        cmocka_unit_test(saved_json_may_have_only_the_mark_of_utf8),
        cmocka_unit_test(numbers_are_parsed_whole_or_not_at_all),
        cmocka_unit_test(a_failure_keeps_its_kind_under_a_prefix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
