#include "base/memory.h"
#include "engine/geometry.h"
#include "tests/unit/support/unit.h"

TEST(angles_wrap_into_their_ranges) {
    static const struct {
        double angle, absolute, relative;
    } CASES[] = {
        {0, 0, 0},       {360, 0, 0}, {180, 180, -180}, {-180, 180, -180},
        {-90, 270, -90}, {725, 5, 5}, {-541, 179, 179}, {-1e-20, 360, -1e-20},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_near(degrees_absolute(CASES[i].angle), CASES[i].absolute, 0);
        assert_near(degrees_relative(CASES[i].angle), CASES[i].relative, 0);
    }
}

TEST(a_segment_meets_a_disc_that_it_only_touches) {
    segment line = {{0, 0}, {100, 0}};
    assert_true(segment_meets_disc(line, (point){50, 18}, 18));
    assert_true(segment_meets_disc(line, (point){118, 0}, 18));
    assert_false(segment_meets_disc(line, (point){50, 18.001}, 18));
    assert_false(segment_meets_disc(line, (point){113, 13}, 18));
    assert_false(segment_meets_disc((segment){{5, 5}, {5, 5}}, (point){50, 5}, 18));
}

TEST(segments_meet_when_they_cross_touch_or_overlap) {
    static const struct {
        segment other;
        bool meets;
    } CASES[] = {
        {{{0, 10}, {10, 0}}, true},  {{{10, 10}, {20, 0}}, true},  {{{5, 5}, {20, 20}}, true},
        {{{2, 2}, {3, 3}}, true},    {{{-5, -5}, {15, 15}}, true}, {{{11, 11}, {20, 20}}, false},
        {{{1, 0}, {11, 10}}, false}, {{{0, 10}, {4, 6}}, false},
    };
    segment diagonal = {{0, 0}, {10, 10}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_int_equal(segment_meets_segment(diagonal, CASES[i].other), CASES[i].meets);
        assert_int_equal(segment_meets_segment(CASES[i].other, diagonal), CASES[i].meets);
    }
}

static point random_point(uint64_t *stream) {
    double x = unit_random(stream, 0, 100);
    return (point){x, unit_random(stream, 0, 100)};
}

TEST(the_disc_test_agrees_with_walking_the_segment) {
    uint64_t stream = 1;
    for (int i = 0; i < 2000; i++) {
        segment line;
        line.from = random_point(&stream);
        line.to = random_point(&stream);
        point centre = random_point(&stream);
        double nearest = INFINITY;
        for (int step = 0; step <= 500; step++) {
            point at = point_along(line.from, point_minus(line.to, line.from), step / 500.0);
            nearest = fmin(nearest, hypot(at.x - centre.x, at.y - centre.y));
        }
        assert_true(segment_meets_disc(line, centre, nearest + 1e-9));
        assert_false(nearest > 0.2 && segment_meets_disc(line, centre, nearest - 0.2));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(angles_wrap_into_their_ranges),
        cmocka_unit_test(a_segment_meets_a_disc_that_it_only_touches),
        cmocka_unit_test(segments_meet_when_they_cross_touch_or_overlap),
        cmocka_unit_test(the_disc_test_agrees_with_walking_the_segment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
