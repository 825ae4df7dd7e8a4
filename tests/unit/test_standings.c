/* The measures of a ladder, against LiteRumble's own output and against their definitions. */
#include "support/unit.h"

#include <stdio.h>

#include "base/rng.h"
#include "rating/standings.h"

enum { A = 1, B, C, D, ROUNDS = 35 };

static void record(ladder_field *ladder, battle_side own, battle_side rival) {
    pairing sum =
        field_pairing(ladder, field_find(ladder, own.bot_id), field_find(ladder, rival.bot_id));
    pairing_add(&sum, own, rival);
    field_set(ladder, own.bot_id, rival.bot_id, sum);
}

static void enter(ladder_field *ladder, int64_t bot_id) {
    char name[32];
    snprintf(name, sizeof name, "ex.%03d", (int)bot_id);
    field_enter(ladder, bot_id, name, "1.0");
}

static ladder_field worked_example(void) {
    static const battle_side BATTLES[][2] = {
        {{A, 3000, 21}, {B, 2000, 14}}, {{A, 4200, 28}, {B, 1800, 7}},
        {{B, 2200, 20}, {A, 1800, 15}}, {{A, 4000, 30}, {C, 1000, 5}},
        {{A, 3500, 26}, {C, 1500, 9}},  {{D, 2750, 19}, {A, 2250, 16}},
        {{B, 4500, 33}, {C, 1500, 2}},  {{B, 3600, 27}, {D, 2400, 8}},
        {{B, 4000, 31}, {D, 1000, 3}},  {{C, 2500, 18}, {D, 2500, 17}},
    };
    ladder_field ladder = {0};
    for (int64_t bot_id = D; bot_id >= A; bot_id--) {
        enter(&ladder, bot_id);
    }
    for (size_t i = 0; i < COUNT_OF(BATTLES); i++) {
        record(&ladder, BATTLES[i][0], BATTLES[i][1]);
    }
    return ladder;
}

typedef struct {
    int64_t bot_id;
    double aps, ci, pwin, anpp, vote, survival;
} expectation;

/* Release the table, and then the forecast. */
static forecast *compute(standings *table, const ladder_field *ladder) {
    forecast *outlooks = forecast_fit(ladder, ROUNDS, 2);
    standings_compute(table, ladder, outlooks, ROUNDS);
    return outlooks;
}

static void expect(const ladder_field *ladder, const expectation *rows, size_t count) {
    standings table;
    forecast *outlooks = compute(&table, ladder);
    assert_int_equal(table.count, count);
    for (size_t i = 0; i < count; i++) {
        const standing *row = standings_find(&table, rows[i].bot_id);
        assert_int_equal(row->rank, i + 1);
        assert_near(average_aps(&row->mean), rows[i].aps, 0.01);
        assert_near(pairing_interval(average_error(&row->mean)), rows[i].ci, 0.01);
        assert_near(average_pwin(&row->mean), rows[i].pwin, 0.01);
        assert_near(row->estimate, average_aps(&row->mean), 0);
        assert_false(row->is_provisional);
        assert_near(row->anpp, rows[i].anpp, 0.01);
        assert_near(row->vote, rows[i].vote, 0.01);
        assert_near(average_survival(&row->mean), rows[i].survival, 0.01);
    }
    standings_free(&table);
    forecast_free(outlooks);
}

TEST(the_worked_example_holds_before_and_after_a_retirement) {
    static const expectation BEFORE[] = {{B, 62.22, 9.89, 66.67, 85.19, 50, 72.06},
                                         {A, 59.44, 7.06, 66.67, 66.67, 50, 62.22},
                                         {D, 45.00, 11.32, 33.33, 38.33, 33.33, 39.52},
                                         {C, 33.33, 5.66, 0, 6.67, 0, 25.71}};
    static const expectation AFTER[] = {{A, 66.67, 8.64, 100, 100, 75, 70.48},
                                        {B, 58.33, 10.07, 50, 100, 75, 66.67},
                                        {C, 25.00, 6.93, 0, 0, 0, 12.86}};
    ladder_field ladder = worked_example();
    expect(&ladder, BEFORE, COUNT_OF(BEFORE));
    field_retire(&ladder, D);
    expect(&ladder, AFTER, COUNT_OF(AFTER));
    enter(&ladder, D);
    expect(&ladder, BEFORE, COUNT_OF(BEFORE));
    field_free(&ladder);
}

TEST(a_lead_is_symmetric_and_nobody_scoring_is_a_draw) {
    rng chance = 1;
    for (int i = 0; i < 10000; i++) {
        int64_t one = (int64_t)rng_below(&chance, 1000000000);
        int64_t other = (int64_t)rng_below(&chance, 1 + (size_t)i * i);
        assert_int_equal(pairing_lead(one, other), -pairing_lead(other, one));
    }
    assert_int_equal(pairing_lead(0, 0), 0);
    assert_int_equal(pairing_lead(7, 0), 50 * LEAD_PER_POINT);
}

enum { BOTS = 20, EVENTS = 400 };

static void expect_same(const ladder_field *grown, const ladder_field *rebuilt) {
    standings one;
    standings other;
    forecast *outlooks[] = {compute(&one, grown), compute(&other, rebuilt)};
    assert_int_equal(one.count, other.count);
    for (size_t place = 0; place < one.rated_count; place++) {
        const standing *a = &one.by_index[one.aps_order[place]];
        const standing *b = &other.by_index[other.aps_order[place]];
        assert_int_equal(a->who->bot_id, b->who->bot_id);
        assert_int_equal(a->who->pairings, b->mean.pairings);
        assert_int_equal(a->who->battles, b->mean.battles);
        assert_near(average_aps(&a->mean), average_aps(&b->mean), 1e-9);
        assert_near(a->mean.errors, b->mean.errors, 1e-9);
        assert_near(a->estimate, b->estimate, 1e-3);
        assert_near(a->estimate_ci, b->estimate_ci, 1e-3);
        assert_near(a->anpp, b->anpp, 1e-9);
        assert_near(a->vote, b->vote, 1e-9);
    }
    standings_free(&one);
    standings_free(&other);
    forecast_free(outlooks[0]);
    forecast_free(outlooks[1]);
}

TEST(a_field_that_grew_by_steps_equals_one_made_at_once) {
    for (rng seed = 0; seed < 100; seed++) {
        rng chance = seed;
        ladder_field grown = {0};
        battle_side log[EVENTS][2];
        size_t logged = 0;
        for (int event = 0; event < EVENTS; event++) {
            int64_t one = 1 + (int64_t)rng_below(&chance, BOTS);
            int64_t other = 1 + (int64_t)rng_below(&chance, BOTS);
            if (one == other) {
                field_retire(&grown, one);
            } else if (field_find(&grown, one) == FIELD_NOBODY ||
                       field_find(&grown, other) == FIELD_NOBODY || event % 20 == 0) {
                enter(&grown, one);
            } else { /* few scores, so that exact ties are common */
                log[logged][0] = (battle_side){one, (int64_t)rng_below(&chance, 4), event % ROUNDS};
                log[logged][1] = (battle_side){other, (int64_t)rng_below(&chance, 4), 0};
                record(&grown, log[logged][0], log[logged][1]);
                logged++;
            }
        }
        ladder_field rebuilt = {0};
        for (size_t i = grown.members.count; i-- > 0;) {
            if (grown.members.items[i].active) {
                enter(&rebuilt, grown.members.items[i].bot_id);
            }
        }
        while (logged-- > 0) {
            if (field_find(&rebuilt, log[logged][0].bot_id) != FIELD_NOBODY &&
                field_find(&rebuilt, log[logged][1].bot_id) != FIELD_NOBODY) {
                record(&rebuilt, log[logged][1], log[logged][0]);
            }
        }
        expect_same(&grown, &rebuilt);
        field_free(&grown);
        field_free(&rebuilt);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_worked_example_holds_before_and_after_a_retirement),
        cmocka_unit_test(a_lead_is_symmetric_and_nobody_scoring_is_a_draw),
        cmocka_unit_test(a_field_that_grew_by_steps_equals_one_made_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
