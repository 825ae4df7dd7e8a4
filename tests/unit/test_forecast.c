/* The estimates, on made-up ladders whose true shares are known. */
#include "support/unit.h"

#include "base/rng.h"
#include "rating/standings.h"

enum { BOTS = 40, ROUNDS = 35 };

/* Each bot has a strength, and a knack against those that have a certain habit. */
typedef struct {
    double strength, knack, habit;
} made_up_bot;

typedef struct {
    made_up_bot bots[BOTS + 1];
    ladder_field field;
    rng chance;
} world;

static double normal(rng *chance) {
    return sqrt(-2 * log(1 - rng_fraction(chance))) * cos(2 * M_PI * rng_fraction(chance));
}

static void begin(world *self, rng seed) {
    *self = (world){.chance = seed};
    for (int64_t id = 0; id <= BOTS; id++) {
        self->bots[id].strength = 1.1 * normal(&self->chance);
        self->bots[id].knack = 0.55 * normal(&self->chance);
        self->bots[id].habit = 0.55 * normal(&self->chance);
    }
    for (int64_t id = 0; id < BOTS; id++) {
        field_enter(&self->field, id, "bot", "1");
    }
}

static double true_share(const made_up_bot *a, const made_up_bot *b) {
    return 100 / (1 + exp(b->strength - a->strength - a->knack * b->habit + b->knack * a->habit));
}

static pairing battle(world *self, const made_up_bot *a, int64_t rival) {
    double share = true_share(a, &self->bots[rival]);
    share += 0.08 * sqrt(share * (100 - share)) * normal(&self->chance);
    int64_t score = (int64_t)(100 * fmin(100, fmax(0, share)));
    pairing sum = {0};
    pairing_add(&sum, (battle_side){.score = score}, (battle_side){.score = 10000 - score});
    return sum;
}

static void play(world *self, int64_t one, int64_t other) {
    field_set(&self->field, one, other, battle(self, &self->bots[one], other));
}

static double true_aps(const world *self, int64_t id) {
    double total = 0;
    for (int64_t rival = 0; rival < BOTS; rival++) {
        total += rival == id ? 0 : true_share(&self->bots[id], &self->bots[rival]);
    }
    return total / (id < BOTS ? BOTS - 1 : BOTS);
}

static void play_all(world *self) {
    for (int64_t one = 0; one < BOTS; one++) {
        for (int64_t other = 0; other < one; other++) {
            play(self, one, other);
        }
    }
}

static standing standing_of(const world *self, int64_t id) {
    forecast *outlooks = forecast_fit(&self->field, ROUNDS, 2);
    standings table;
    standings_compute(&table, &self->field, outlooks, ROUNDS);
    standing row = *standings_find(&table, id);
    standings_free(&table);
    forecast_free(outlooks);
    return row;
}

TEST(with_few_pairings_it_beats_the_plain_mean_and_its_interval_is_honest) {
    double squares = 0;
    double plain_squares = 0;
    double covered = 0;
    double count = 0;
    for (rng seed = 0; seed < 25; seed++) {
        world self;
        begin(&self, seed);
        for (int64_t id = 0; id < BOTS; id++) {
            for (int64_t step = 1; step <= 5; step++) {
                play(&self, id, (id + step * step % 19) % BOTS);
            }
        }
        forecast *outlooks = forecast_fit(&self.field, ROUNDS, 2);
        standings table;
        standings_compute(&table, &self.field, outlooks, ROUNDS);
        for (int64_t id = 0; id < BOTS; id++) {
            count++;
            const standing *row = standings_find(&table, id);
            assert_true(row->is_provisional);
            squares += pow(row->estimate - true_aps(&self, id), 2);
            plain_squares += pow(average_aps(&row->mean) - true_aps(&self, id), 2);
            covered += fabs(row->estimate - true_aps(&self, id)) <= row->estimate_ci;
        }
        standings_free(&table);
        forecast_free(outlooks);
        field_free(&self.field);
    }
    assert_true(sqrt(squares / plain_squares) < 0.66);
    assert_near(covered / count, 0.95, 0.04);
}

TEST(one_big_win_over_the_weakest_bot_is_no_first_place) {
    world self;
    begin(&self, 1);
    self.bots[0].strength = -3;
    play_all(&self);
    field_enter(&self.field, BOTS, "newcomer", "1");
    assert_true(isnan(standing_of(&self, BOTS).estimate));
    field_set(&self.field, BOTS, 0, (pairing){1, 45 * LEAD_PER_POINT, .lead_squares = 0});
    standing row = standing_of(&self, BOTS);
    assert_int_equal(row.aps_rank, 1);
    assert_true(row.rank > 8 && row.estimate_ci > 10);
    field_free(&self.field);
}

/* The root mean square error of a new version's estimate after so many pairings. */
static double error_of_new_version(double change, int pairings, bool inherits, double *covered) {
    enum { TRIALS = 40 };
    double squares = 0;
    *covered = 0;
    for (rng seed = 0; seed < TRIALS; seed++) {
        world self;
        begin(&self, seed);
        play_all(&self);
        field_enter(&self.field, BOTS, "bot", "2");
        for (int64_t rival = 0; inherits && rival < BOTS; rival++) {
            LIST_ADD(&self.field.members.items[BOTS].inherited,
                     (rival_pairing){rival, battle(&self, &self.bots[BOTS], rival)});
        }
        self.bots[BOTS].strength += change;
        for (int64_t rival = 0; rival < pairings; rival++) {
            play(&self, BOTS, rival);
        }
        standing row = standing_of(&self, BOTS);
        squares += pow(row.estimate - true_aps(&self, BOTS), 2);
        *covered +=
            (fabs(row.estimate - true_aps(&self, BOTS)) <= row.estimate_ci) / (double)TRIALS;
        field_free(&self.field);
    }
    return sqrt(squares / TRIALS);
}

TEST(a_new_version_starts_from_the_last_one_and_a_real_change_still_shows) {
    double covered = 0;
    double as_stranger = error_of_new_version(0, 2, false, &covered);
    assert_true(error_of_new_version(0.05, 2, true, &covered) < as_stranger / 2);
    assert_true(covered >= 0.9);
    assert_true(error_of_new_version(-1.5, 6, true, &covered) < 4);
    assert_true(covered >= 0.85);
}

TEST(lopsided_and_tiny_ladders_give_figures_within_bounds) {
    for (rng seed = 0; seed < 300; seed++) {
        rng chance = seed;
        ladder_field field = {0};
        size_t count = 1 + rng_below(&chance, seed % 10 == 0 ? 24 : 6);
        for (size_t id = 0; id < count; id++) {
            field_enter(&field, (int64_t)id, "bot", "1");
            for (size_t rival = 0; rival < id; rival++) {
                pairing sum = {0};
                pairing_add(&sum,
                            (battle_side){.score = seed % 2 == 0 || rng_below(&chance, 2) == 0},
                            (battle_side){.score = seed % 2 != 0 && rng_below(&chance, 2) == 0});
                field_set(&field, (int64_t)id, (int64_t)rival,
                          rng_below(&chance, 6) == 0 ? (pairing){0} : sum);
            }
        }
        forecast *outlooks = forecast_fit(&field, 1 + (int)(seed % 40), 2 + (int)(seed % 3));
        standings table;
        standings_compute(&table, &field, outlooks, ROUNDS);
        for (size_t place = 0; place < table.rated_count; place++) {
            const standing *row = &table.by_index[table.order[place]];
            assert_near(row->estimate, 50, 50);
            assert_true(row->estimate_ci > 0 && isfinite(row->estimate_ci));
        }
        standings_free(&table);
        forecast_free(outlooks);
        field_free(&field);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_few_pairings_it_beats_the_plain_mean_and_its_interval_is_honest),
        cmocka_unit_test(one_big_win_over_the_weakest_bot_is_no_first_place),
        cmocka_unit_test(a_new_version_starts_from_the_last_one_and_a_real_change_still_shows),
        cmocka_unit_test(lopsided_and_tiny_ladders_give_figures_within_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
