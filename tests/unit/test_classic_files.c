/* Classic Robocode's text formats: properties, battle files and the results table. */
#include <stdlib.h>

#include "archive/battle_file.h"
#include "archive/participants.h"
#include "base/text.h"
#include "play/results_text.h"
#include "tests/unit/support/unit.h"

#define LITERAL(text)                                                                              \
    { (const uint8_t *)(text), sizeof(text) - 1 }

TEST(properties_read_as_java_writes_them_and_as_editors_save_them) {
    static const struct {
        bytes file;
        const char *value;
    } CASES[] = {
        {LITERAL("key=value"), "value"},
        {LITERAL("  key : value  \r\n"), "value"},
        {LITERAL("key\tvalue\rother=1"), "value"},
        {LITERAL("key==:"), "=:"},
        {LITERAL("key=old\nkey=new"), "new"},
        {LITERAL("key=1\n#key=2\n  !key=3"), "1"},
        {LITERAL("# a comment does not continue \\\nkey=1"), "1"},
        {LITERAL("key=a,\\\r\n    #b"), "a,#b"},
        {LITERAL("key=a\\\\\nb"), "a\\"},
        {LITERAL("key=a\\"), "a"},
        {LITERAL("k\\u0065y=http\\://a\\tb\\nc"), "http://a\tb\nc"},
        {LITERAL("key\\=x=1"), ""},
        {LITERAL("key=\\u00e9\\u20AC\\uD83D\\uDE00"), "é€😀"},
        {LITERAL("key=\\uD83D \\u0000"), "\uFFFD \uFFFD"},
        {LITERAL("key=C:\\users\\u12"), "C:usersu12"},
        {LITERAL("key=Bj\xF6rn \x93x\x94"), "Björn “x”"},
        {LITERAL("key=Björn"), "Björn"},
        {LITERAL("\xEF\xBB\xBFkey=\xC2\xA0v\xC2\xA0"), "v"},
        {LITERAL("\xFF\xFEk\0e\0y\0=\0\xF6\0\x3D\xD8\x00\xDE"), "ö😀"},
        {LITERAL("\xFE\xFF\0k\0e\0y\0=\0\xF6"), "ö"},
        {LITERAL("\xFF\xFEk\0e\0y\0=\0\x3D\xD8x\0"), "\uFFFDx"},
        {LITERAL("other=\0\nkey=\x80\0z"), "€\uFFFDz"},
        {LITERAL("key=\\uD83D\\u0041\\uDE00"), "\uFFFDA\uFFFD"},
        {LITERAL(""), ""},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        properties list;
        failure why;
        assert_true(properties_read(CASES[i].file, &list, &why));
        assert_string_equal(properties_get(&list, "key"), CASES[i].value);
        properties_free(&list);
    }
}

TEST(any_bytes_give_valid_text) {
    static const char ALPHABET[] = "\\\\\\uuD8C0 =:#\r\n\t\0\xFF\xFE\xC2\xA0\x80";
    uint64_t stream = 1;
    for (int trial = 0; trial < 20000; trial++) {
        size_t size = (size_t)unit_random(&stream, 0, 24);
        uint8_t *file = memory_new(size, 1);
        for (size_t i = 0; i < size; i++) {
            file[i] = (uint8_t)ALPHABET[(int)unit_random(&stream, 0, sizeof ALPHABET)];
        }
        properties list;
        failure why;
        assert_true(properties_read((bytes){file, size}, &list, &why));
        for (size_t i = 0; i < list.count; i++) {
            assert_true(text_is_valid(list.items[i].key, strlen(list.items[i].key)));
            assert_true(text_is_valid(list.items[i].value, strlen(list.items[i].value)));
        }
        properties_free(&list);
        free(file);
    }
}

static battle_file read_battle(const char *text) {
    battle_file battle;
    failure why;
    if (!battle_file_read(bytes_of_text(text), &battle, &why)) {
        fail_msg("%s", why.message);
    }
    return battle;
}

TEST(a_battle_file_gives_every_setting) {
    battle_file battle = read_battle("robocode.battleField.width=1000\n"
                                     "robocode.battleField.height=900\n"
                                     "robocode.battle.numRounds=3\n"
                                     "robocode.battle.gunCoolingRate=0.25\n"
                                     "robocode.battle.rules.inactivityTime=200\n"
                                     "robocode.battle.sentryBorderSize=150\n"
                                     "robocode.battle.hideEnemyNames=TRUE\n"
                                     "robocode.battle.unheardOf=1\n");
    assert_int_equal(battle.battlefield.width, 1000);
    assert_int_equal(battle.battlefield.height, 900);
    assert_int_equal(battle.rounds, 3);
    assert_near(battle.battlefield.gun_cooling, 0.25, 0);
    assert_int_equal(battle.battlefield.inactivity_turns, 200);
    assert_int_equal(battle.battlefield.sentry_border, 150);
    assert_true(battle.hide_names);
    assert_int_equal(battle.bot_count + battle.start_count, 0);
    battle_file_free(&battle);
}

TEST(robots_are_named_with_versions_stars_and_brackets) {
    static const bot_reference EXPECTED[] = {
        {"a.A", "", false},       {"b.B", "", true},     {"c.C", "1.0", true},
        {"d.D", "1 beta", false}, {"e.E", "2.1", false}, {"f.F", "3", true},
    };
    battle_file battle = read_battle(
        "robocode.battle.selectedRobots=a.A, b.B*,c.C 1.0*,d.D 1 beta ,,e.E [2.1],f.F* 3,");
    assert_int_equal(battle.bot_count, COUNT_OF(EXPECTED));
    for (size_t i = 0; i < COUNT_OF(EXPECTED); i++) {
        assert_string_equal(battle.bots[i].name, EXPECTED[i].name);
        assert_string_equal(battle.bots[i].version, EXPECTED[i].version);
        assert_int_equal(battle.bots[i].loose, EXPECTED[i].loose);
    }
    battle_file_free(&battle);
}

TEST(positions_become_a_frames_coordinates) {
    static const double EXPECTED[][3] = {
        {50, 60, 90},    {70.5, 80, 0},  {NAN, NAN, NAN}, {NAN, 100, 250},
        {NAN, NAN, NAN}, {30, NAN, NAN}, {1, 2, 0},       {NAN, NAN, 90},
    };
    battle_file battle =
        read_battle("robocode.battle.initialPositions=(50,60,0), ( 70.5 , 80 , 90 ),(?,?,?),"
                    "(,100,200),?,(30),(1,2,-90),(?,?,720),");
    assert_int_equal(battle.start_count, COUNT_OF(EXPECTED));
    for (size_t i = 0; i < COUNT_OF(EXPECTED); i++) {
        double actual[] = {battle.starts[i].x, battle.starts[i].y, battle.starts[i].direction};
        for (size_t j = 0; j < COUNT_OF(actual); j++) {
            assert_true(isnan(EXPECTED[i][j]) ? isnan(actual[j]) : actual[j] == EXPECTED[i][j]);
        }
    }
    battle_file_free(&battle);
}

TEST(a_bad_battle_file_names_the_line_and_the_value) {
    static const char *const CASES[][2] = {
        {"<html>", "not a battle file"},
        {"#\r\n\r\nrobocode.battle.numRounds=ten",
         "line 3: robocode.battle.numRounds must be a whole number, not \"ten\""},
        {"a=\\\nb\nrobocode.battleField.width=99999999999", "line 3: robocode.battleField.width"},
        {"robocode.battle.gunCoolingRate=0,1", "a number such as 0.1, not \"0,1\""},
        {"robocode.battle.hideEnemyNames=yes", "true or false"},
        {"robocode.battle.initialPositions=50 50 0", "a list such as (50,50,90)"},
        {"robocode.battle.initialPositions=(1,2,3,4)", "a list such as"},
        {"robocode.battle.initialPositions=(1,2,3)(4,5,6)", "a list such as"},
        {"robocode.battle.initialPositions=(1.2.3,2,3)", "a list such as"},
        {"robocode.battle.initialPositions=(1,2,north)", "a list such as"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        battle_file battle;
        failure why;
        assert_false(battle_file_read(bytes_of_text(CASES[i][0]), &battle, &why));
        assert_int_equal(why.kind, FAILURE_INVALID);
        assert_contains(why.message, CASES[i][1]);
        battle_file_free(&battle);
    }
}

TEST(results_share_the_worse_place_and_round_halves_to_even) {
    match_result result = {.entrant_count = 3};
    result.entrants[0].card.total = 1;
    result.entrants[1].card = (score_card){6, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    result.entrants[2].card.total = 1;
    buffer text = {0};
    results_text_append(&text, &result, 2, (char *[]){"a.A", "b.B é😀", "c.C"});
    assert_contains(buffer_text(&text), "Results for 2 rounds\n");
    assert_contains(buffer_text(&text),
                    " 3rds \t\n"
                    "1st: b.B \\u00E9\\u1F600\t6 (75%)\t1\t2\t3\t4\t5\t6\t7\t8\t9\t\n"
                    "3rd: c.C\t1 (12%)\t0\t0\t0\t0\t0\t0\t0\t0\t0\t\n"
                    "3rd: a.A\t1 (12%)\t0\t0\t0\t0\t0\t0\t0\t0\t0\t\n");
    buffer_free(&text);
}

TEST(places_are_english_ordinals_and_no_points_have_no_share) {
    static const struct {
        int count;
        const char *row;
    } CASES[] = {{2, "\n2nd: x\t0\t"},   {4, "\n4th: x\t0\t"},   {11, "\n11th: x\t0\t"},
                 {13, "\n13th: x\t0\t"}, {20, "\n20th: x\t0\t"}, {21, "\n21st: x\t0\t"}};
    char *names[MAX_SEATS];
    for (int i = 0; i < MAX_SEATS; i++) {
        names[i] = "x";
    }
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        buffer text = {0};
        results_text_append(&text, &(match_result){.entrant_count = CASES[i].count}, 1, names);
        assert_contains(buffer_text(&text), "Results for 1 round\n");
        assert_contains(buffer_text(&text), CASES[i].row);
        buffer_free(&text);
    }
}

TEST(a_list_of_unclosed_tags_is_read_in_one_pass) {
    buffer text = {0};
    while (text.size < PARTICIPANTS_MAX_BYTES / 8) {
        buffer_printf(&text, "<pre ");
    }
    buffer_printf(&text, "\n<prefix><pre class='a'>a.B 1,http://a</pre>");
    participant_list list = participants_parse(buffer_bytes(&text));
    assert_int_equal(list.count, 1);
    assert_string_equal(list.items[0].name, "a.B");
    participants_free(&list);
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_list_of_unclosed_tags_is_read_in_one_pass),
        cmocka_unit_test(properties_read_as_java_writes_them_and_as_editors_save_them),
        cmocka_unit_test(any_bytes_give_valid_text),
        cmocka_unit_test(a_battle_file_gives_every_setting),
        cmocka_unit_test(robots_are_named_with_versions_stars_and_brackets),
        cmocka_unit_test(positions_become_a_frames_coordinates),
        cmocka_unit_test(a_bad_battle_file_names_the_line_and_the_value),
        cmocka_unit_test(results_share_the_worse_place_and_round_halves_to_even),
        cmocka_unit_test(places_are_english_ordinals_and_no_points_have_no_share),
    };
    return cmocka_run_group_tests_name("classic files", tests, NULL, NULL);
}
