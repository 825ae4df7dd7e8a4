/* Robots' saved data: what a host hands back, and two matches' changes merged. */
#include "support/unit.h"

#include "archive/saved_data.h"

static void pack(buffer *out, const char *path, size_t size) {
    buffer_append(out, path, strlen(path) + 1);
    buffer_append(out, (uint8_t[]){0, (uint8_t)(size >> 16), (uint8_t)(size >> 8), (uint8_t)size},
                  4);
    memset(buffer_extend(out, size), 'x', size);
}

static void expect_refusal(buffer *packed, const char *cause) {
    file_set data = {0};
    file_set_add(&data, "a/B.data/old", bytes_of_text("kept"));
    failure why;
    assert_false(saved_data_replace(&data, "a.B", buffer_bytes(packed), &why));
    assert_contains(why.message, cause);
    assert_int_equal(data.count, 1);
    assert_string_equal(data.items[0].path, "a/B.data/old");
    file_set_free(&data);
    buffer_free(packed);
}

TEST(a_host_can_save_nothing_outside_its_directory_or_past_the_quota) {
    static const char *const CASES[][2] = {
        {"a/B.class", "outside"},
        {"a/Other.data/x", "outside"},
        {"a/B.data/../B.class", "not safe"},
        {"/a/B.data/x", "not safe"},
        {"a/B.data/x\ny", "not safe"},
        {"a/B.data/\xff", "not safe"},
        {"a/B.data/..\\x", "not safe"},
        {"a/B.data/one/two", "not safe"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        buffer packed = {0};
        pack(&packed, "a/B.data/one", 1);
        pack(&packed, CASES[i][0], 1);
        expect_refusal(&packed, CASES[i][1]);
    }
    buffer packed = {0};
    pack(&packed, "a/B.data/one", SAVED_DATA_MAX_BYTES);
    pack(&packed, "a/B.data/two", 1);
    expect_refusal(&packed, "quota");
    for (size_t size = 1; size < strlen("a/B.data/one") + 5 + 3; size++) {
        pack(&packed, "a/B.data/one", 3);
        packed.size = size;
        expect_refusal(&packed, "cut short");
    }
}

TEST(one_robots_files_are_replaced_and_its_teammates_stay) {
    file_set data = {0};
    file_set_add(&data, "a/B.data/old", bytes_of_text("1"));
    file_set_add(&data, "a/Bb.data/own", bytes_of_text("2"));
    buffer packed = {0};
    pack(&packed, "a/B.data/new", SAVED_DATA_MAX_BYTES);
    failure why;
    assert_true(saved_data_replace(&data, "a.B", buffer_bytes(&packed), &why));
    assert_int_equal(data.count, 2);
    assert_string_equal(saved_data_of(&data, "a.B").items[0].path, "a/B.data/new");
    assert_int_equal(saved_data_of(&data, "a.Bb").count, 1);
    buffer_free(&packed);
    file_set_free(&data);
}

/* Each letter is a file's content, and a space means that the file is not there. */
static file_set set_of(const char *contents) {
    file_set files = {0};
    for (size_t i = 0; contents[i] != '\0'; i++) {
        if (contents[i] != ' ') {
            file_set_add(&files, (char[]){(char)('a' + i), '\0'},
                         (bytes){(const uint8_t *)contents + i, 1});
        }
    }
    return files;
}

TEST(a_match_stores_only_what_it_changed) {
    file_set sets[] = {set_of("SS S B"), set_of("BBB  B"), set_of("BAB A "), set_of("SA SA ")};
    file_set merged = saved_data_merge(&sets[0], &sets[1], &sets[2]);
    assert_true(saved_data_equal(&merged, &sets[3]));
    assert_false(saved_data_equal(&merged, &sets[0]));
    file_set_free(&merged);
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        file_set_free(&sets[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_host_can_save_nothing_outside_its_directory_or_past_the_quota),
        cmocka_unit_test(one_robots_files_are_replaced_and_its_teammates_stay),
        cmocka_unit_test(a_match_stores_only_what_it_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
