#include "rating/release.h"

#include "base/memory.h"
#include "support/unit.h"

TEST(releases_are_compared_number_by_number) {
    static const char *const IN_ORDER[] = {"unknown", "1.6.1.4",  "1.9.3.9", "1.10",   "1.10.2",
                                           "1.10.3",  "1.10.3.1", "1.10.10", "1.11.1", "2"};
    for (size_t i = 0; i < COUNT_OF(IN_ORDER); i++) {
        for (size_t least = 1; least < COUNT_OF(IN_ORDER); least++) {
            assert_int_equal(release_is_at_least(IN_ORDER[i], IN_ORDER[least]), i >= least);
        }
    }
    assert_true(release_is_at_least("1.10.3", "1.10.3.0"));
    assert_true(release_is_at_least("", "0"));
}

TEST(a_beta_comes_just_before_its_release) {
    assert_false(release_is_at_least("1.10.3 Beta", "1.10.3"));
    assert_true(release_is_at_least("1.10.4-Beta", "1.10.3"));
}

TEST(only_numbers_and_dots_are_plain) {
    static const char *const OTHERS[] = {"", "v1", "1.", "1..2", "1.2.3.4.5", "1.10 Beta", "-1"};
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++) {
        assert_false(release_is_plain(OTHERS[i]));
    }
    assert_true(release_is_plain("0"));
    assert_true(release_is_plain("1.9.3.9"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(releases_are_compared_number_by_number),
        cmocka_unit_test(a_beta_comes_just_before_its_release),
        cmocka_unit_test(only_numbers_and_dots_are_plain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
