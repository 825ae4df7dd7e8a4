#include "support/unit.h"

#include "base/text.h"
#include "matches/trial_report.h"

static void hear(trial_report *self, const char *text, bool from_server) {
    log_entry entry = {.from_server = from_server, .text = bytes_of_text(text)};
    trial_report_add_round(self, &(round_result){.log_count = 1, .log = &entry});
}

static void assert_trace(const char *printed, const char *expected) {
    trial_report self = {0};
    hear(&self, printed, false);
    assert_string_equal(buffer_text(&self.stack_trace), expected);
    trial_report_free(&self);
}

TEST(a_trace_is_cut_out_of_the_chatter_around_it) {
    assert_trace("Error margin 3\njava.lang.Error: x\n\tat a.B.run(B.java:1)\nCaused by: a.C\n"
                 "\t... 2 more\nbye\n",
                 "java.lang.Error: x\n\tat a.B.run(B.java:1)\nCaused by: a.C\n\t... 2 more\n");
    assert_trace("hi\na.BadException: two\nlines\n\tat a.B.c()",
                 "a.BadException: two\nlines\n\tat a.B.c()");
    assert_trace("hi\na.Oops\n\tat a.B.c()\n", "a.Oops\n\tat a.B.c()\n");
    assert_trace("No Exception here\n\tjust a tab\n", "");
}

TEST(the_first_trace_and_each_note_are_kept_once) {
    trial_report self = {0};
    hear(&self, "a.First\n\tat a.B.c()\n", false);
    hear(&self, "a.Second\n\tat a.B.c()\n", false);
    hear(&self, "Disabled\n", true);
    hear(&self, "Disabled\n", true);
    hear(&self, "Forfeits\n", true);
    match_result result = {.entrant_count = 2,
                           .entrants = {{.skipped_turns = 4}, {.outcome = OUTCOME_STALLED}}};
    trial_findings findings = trial_report_conclude(&self, &result);
    assert_string_equal(findings.stack_trace, "a.First\n\tat a.B.c()\n");
    assert_string_equal(findings.notes, "Disabled\nForfeits\n");
    assert_string_equal(findings.outcome, "stalled");
    assert_int_equal(findings.skipped_turns, 4);
    trial_report_free(&self);
}

static const char *outcome_of(tank_state tank, round_fault fault, const char *printed) {
    trial_report self = {0};
    trial_report_add_frame(&self, &(frame){.tank_count = 1, .tanks = &tank});
    trial_report_add_round(&self, &(round_result){.faults = {FAULT_NONE, fault}});
    hear(&self, printed, false);
    const char *outcome = trial_report_conclude(&self, &(match_result){0}).outcome;
    trial_report_free(&self);
    return outcome;
}

TEST(a_bot_passes_only_if_it_acts_and_loses_no_round_to_a_fault) {
    static const char TRACE[] = "a.Oops\n\tat a.B.onScannedRobot()\n";
    tank_state still = {0};
    tank_state looking = {.radar_turn_rate = -1};
    assert_string_equal(outcome_of(looking, FAULT_NONE, ""), "ok");
    assert_string_equal(outcome_of(looking, FAULT_NONE, TRACE), "ok");
    assert_string_equal(outcome_of(looking, FAULT_THREW, ""), "threw");
    assert_string_equal(outcome_of(looking, FAULT_HUNG, TRACE), "stalled");
    assert_string_equal(outcome_of(still, FAULT_NONE, ""), "never_acted");
    assert_string_equal(outcome_of(still, FAULT_NONE, TRACE), "threw");
}

TEST(any_output_gives_valid_text_within_the_limit) {
    static const char *const PIECES[] = {"\n\tat ", "\n\t", "Error", "\xE4\xB8\x96", "x", "\n"};
    uint64_t stream = 7;
    for (int run = 0; run < 200; run++) {
        buffer printed = {0};
        int piece_kinds = 5 + run % 2; /* without plain line ends, a trace never stops */
        for (int count = (int)unit_random(&stream, 0, 6000); count > 0; count--) {
            buffer_printf(&printed, "%s", PIECES[(int)unit_random(&stream, 0, piece_kinds)]);
        }
        trial_report self = {0};
        hear(&self, buffer_text(&printed), false);
        assert_true(self.stack_trace.size <= TRIAL_REPORT_MAX_BYTES);
        assert_true(text_is_valid(buffer_text(&self.stack_trace), self.stack_trace.size));
        assert_contains(buffer_text(&printed), buffer_text(&self.stack_trace));
        trial_report_free(&self);
        buffer_free(&printed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trace_is_cut_out_of_the_chatter_around_it),
        cmocka_unit_test(the_first_trace_and_each_note_are_kept_once),
        cmocka_unit_test(a_bot_passes_only_if_it_acts_and_loses_no_round_to_a_fault),
        cmocka_unit_test(any_output_gives_valid_text_within_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
