/* Strangers' SVG as plain shapes, and the limits on it. */
#include <stdlib.h>
#include <zstd.h>

#include "base/memory.h"
#include "support/unit.h"

#include "base/files.h"
#include "base/json.h"
#include "base/rng.h"
#include "base/text.h"
#include "recording/debug_track.h"
#include "recording/drawing.h"

static const struct {
    const char *svg, *shapes;
} CASES[] = {
    {"<svg><line x1='1' y1='2' x2='3' y2='4' stroke='#F008' stroke-width='2'/></svg>",
     "[{\"type\":\"path\",\"points\":[1,2,3,4],\"stroke\":\"#ff000088\",\"line_width\":2}]"},
    {"<svg><g transform='translate(10,20) scale(2)' style='fill: red; opacity: .5'><circle cx='1' "
     "r='3'/></g></svg>",
     "[{\"type\":\"circle\",\"x\":12,\"y\":20,\"radius\":6,\"fill\":\"#ff000080\"}]"},
    {"<svg><path d='m1 1 2 0v2H1z' fill='rgb(1, 2, 3)' transform='rotate(90)'/></svg>",
     "[{\"type\":\"path\",\"points\":[-1,1,-1,3,-3,3,-3,1],\"closed\":true,\"fill\":\"#010203\"}]"},
    {"<svg><text x='1e99' y='nan' onclick='x()' fill='url(//x)'>&lt;b&gt;\n\"</text></svg>",
     "[{\"type\":\"text\",\"x\":100000,\"y\":0,\"size\":12,\"align\":\"left\",\"text\":\"<b> "
     "\\\"\",\"fill\":\"#000000\"}]"},
    {"<svg><script>x()</script><image href='//x'/><defs><circle r='1'/></defs></svg>", "[]"},
    {"", "[]"},
};

TEST(only_numbers_colours_and_text_come_through) {
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        buffer out = {0};
        failure why;
        assert_true(drawing_to_shapes(bytes_of_text(CASES[i].svg), &out, &why));
        assert_string_equal(buffer_text(&out), CASES[i].shapes);
        buffer_free(&out);
    }
}

TEST(declarations_that_multiply_text_are_refused) {
    static const char *const SWELLING[] = {
        "<!DOCTYPE svg [<!ENTITY a 'b'>]><svg><text>&a;</text></svg>",
        "<!DOCTYPE svg [<!ATTLIST path d CDATA 'M1 2 3 4'>]><svg><path/><path/></svg>"};
    for (size_t i = 0; i < COUNT_OF(SWELLING); i++) {
        buffer out = {0};
        failure why;
        assert_false(drawing_to_shapes(bytes_of_text(SWELLING[i]), &out, &why));
        assert_string_equal(buffer_text(&out), "[]");
        buffer_free(&out);
    }
}

TEST(a_damaged_drawing_still_gives_one_line_of_json) {
    static const char NOISE[] = "MmZzCcQA<>/'\"( ),-.e09\n\\\xFF";
    rng chance = 1;
    for (int run = 0; run < 20000; run++) {
        buffer svg = {0};
        buffer out = {0};
        buffer_printf(&svg, "%s", CASES[run % 5].svg);
        for (int i = 0; i < 3; i++) {
            svg.data[rng_below(&chance, svg.size)] =
                (uint8_t)NOISE[rng_below(&chance, sizeof NOISE)];
        }
        failure why;
        drawing_to_shapes(buffer_bytes(&svg), &out, &why);
        json_t *shapes = json_loads(buffer_text(&out), 0, NULL);
        assert_true(json_is_array(shapes));
        assert_null(strchr(buffer_text(&out), '\n'));
        json_decref(shapes);
        buffer_free(&out);
        buffer_free(&svg);
    }
}

TEST(a_seat_that_draws_too_much_is_told_once_and_costs_the_others_nothing) {
    debug_recorder writer = {.seat_count = MAX_SEATS};
    failure why;
    int complaints = 0;
    for (int turn = 1; turn <= 30; turn++) {
        buffer svg = {0};
        buffer_printf(&svg, "<svg>");
        for (int i = 0; i < 1000; i++) {
            buffer_printf(&svg, "<circle r='%d'/>", turn);
        }
        buffer_printf(&svg, "</svg>");
        complaints += !debug_record_drawing(&writer, turn, 0, buffer_bytes(&svg), &why);
        buffer_free(&svg);
    }
    assert_int_equal(complaints, 1);
    assert_true(debug_record_drawing(&writer, 31, 1, bytes_of_text(CASES[0].svg), &why));
    buffer track = {0};
    buffer lines = {0};
    debug_finish_round(&writer, &track);
    assert_true(debug_unpack(buffer_bytes(&track), &lines, &why));
    assert_in_range(lines.size, 1, DEBUG_MAX_ROUND_BYTES / MAX_SEATS);
    assert_contains(buffer_text(&lines), " 0 d []\n31 1 d [{");
    buffer_free(&lines);
    buffer_free(&track);
    debug_recorder_free(&writer);
}

static bool unpack_text(const char *preamble, const char *text, failure *why) {
    uint8_t track[200];
    size_t size = strlen(preamble);
    memcpy(track, preamble, size); /* NOLINT(bugprone-not-null-terminated-result): not text */
    size += ZSTD_compress(track + size, sizeof track - size, text, strlen(text), 1);
    buffer lines = {0};
    bool good = debug_unpack((bytes){track, size}, &lines, why);
    buffer_free(&lines);
    return good;
}

TEST(a_later_format_of_track_is_named) {
    failure why;
    assert_false(unpack_text("TKD\310", "1 0 d []\n", &why));
    assert_contains(why.message, "format 200");
    assert_contains(why.message, "upgrade");
}

TEST(a_track_with_a_line_of_another_shape_is_damaged) {
    static const char *const FORGED[] = {"\n",          "1\n",        "1 0\n",
                                         "1 0 d\n",     "1 0 x []\n", "1 64 d []\n",
                                         "-1 0 d []\n", "1 0 d []",   "99999999999 0 p a=b\n"};
    failure why;
    assert_true(unpack_text("TKD\1", "1 63 d []\n2 0 p \n", &why));
    for (size_t i = 0; i < COUNT_OF(FORGED); i++) {
        assert_false(unpack_text("TKD\1", FORGED[i], &why));
        assert_contains(why.message, "damaged");
    }
}

/* Never make these again: users hold tracks like them. */
TEST(every_format_of_track_still_gives_its_lines) {
    for (int format = 0; format <= DEBUG_TRACK_FORMAT; format++) {
        char *path = text_format("tests/fixtures/debug-track-%d.tkd", format);
        buffer track = {0};
        buffer lines = {0};
        failure why;
        assert_true(file_read(path, 4096, &track, &why));
        assert_true(debug_unpack(buffer_bytes(&track), &lines, &why));
        assert_string_equal(
            buffer_text(&lines),
            "1 0 p replay.pause=500 Look\n"
            "1 1 d [{\"type\":\"circle\",\"x\":1,\"y\":2,\"radius\":3,\"fill\":\"#000000\"}]\n"
            "7 1 d []\n");
        buffer_free(&lines);
        buffer_free(&track);
        free(path);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_numbers_colours_and_text_come_through),
        cmocka_unit_test(declarations_that_multiply_text_are_refused),
        cmocka_unit_test(a_later_format_of_track_is_named),
        cmocka_unit_test(a_track_with_a_line_of_another_shape_is_damaged),
        cmocka_unit_test(every_format_of_track_still_gives_its_lines),
        cmocka_unit_test(a_damaged_drawing_still_gives_one_line_of_json),
        cmocka_unit_test(a_seat_that_draws_too_much_is_told_once_and_costs_the_others_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
