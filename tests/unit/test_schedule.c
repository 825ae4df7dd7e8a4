/* The ladder's scheduler, run against made-up bots. */
#include "support/unit.h"

#include "rating/suggestion.h"

enum { MAX_BOTS = 16 };

typedef struct {
    ladder_field ladder;
    int64_t ids[MAX_BOTS];
    schedule_request request;
    rng chance;
} trial;

static void add_bot(trial *self) {
    int64_t id = (int64_t)self->request.playable_count + 1;
    self->ids[self->request.playable_count++] = id;
    field_enter(&self->ladder, id, "bot", "1");
}

static void begin(trial *self, size_t bots, int entrants, ladder_target target, rng seed) {
    *self = (trial){.request = {&self->ladder, NULL, entrants, target, self->ids}, .chance = seed};
    while (self->request.playable_count < bots) {
        add_bot(self);
    }
}

static bool choose(trial *self, fixture *match) {
    forecast *outlooks = forecast_fit(&self->ladder, 35, self->request.entrants);
    self->request.outlooks = outlooks;
    schedule *plan = schedule_create(&self->request, rng_bits(&self->chance));
    bool chosen = schedule_debut(plan, match) || schedule_next(plan, match);
    schedule_destroy(plan);
    forecast_free(outlooks);
    return chosen;
}

static pairing between(const trial *self, int64_t one, int64_t other) {
    return field_pairing(&self->ladder, (size_t)one - 1, (size_t)other - 1);
}

/* Only the pairing of bots 1 and 2 is erratic. */
static void play(trial *self, const fixture *match) {
    for (int i = 0; i < match->entrant_count; i++) {
        for (int j = 0; j < i; j++) {
            int64_t one = match->bot_ids[i];
            int64_t other = match->bot_ids[j];
            int64_t swing = one + other == 3 ? 4000 : 400;
            int64_t score = 5000 - swing / 2 + (int64_t)rng_below(&self->chance, (size_t)swing);
            pairing sum = between(self, one, other);
            pairing_add(&sum, (battle_side){.score = score}, (battle_side){.score = 10000 - score});
            if (fixture_rates(match, one, other)) {
                field_set(&self->ladder, one, other, sum);
            }
        }
    }
}

static int play_out(trial *self) {
    int count = 0;
    for (fixture match; choose(self, &match); count++) {
        assert_in_range(count, 0, 20000);
        play(self, &match);
    }
    return count;
}

TEST(every_pairing_is_played_once_before_any_is_played_again) {
    for (size_t bots = 2; bots <= MAX_BOTS; bots++) {
        trial self;
        begin(&self, bots, 2, (ladder_target){0}, bots);
        assert_int_equal(play_out(&self), bots * (bots - 1) / 2);
        field_free(&self.ladder);
    }
}

TEST(matches_on_the_way_count_as_played) {
    trial self;
    begin(&self, 5, 2, (ladder_target){0}, 1);
    fixture pending[11];
    self.request.pending = pending;
    while (choose(&self, &pending[self.request.pending_count])) {
        assert_in_range(++self.request.pending_count, 1, 10);
    }
    assert_int_equal(self.request.pending_count, 10);
    field_free(&self.ladder);
}

TEST(the_erratic_pairing_gets_the_matches_and_the_target_ends_them) {
    trial self;
    begin(&self, 6, 2, (ladder_target){.battles = 60}, 2);
    play_out(&self);
    assert_true(between(&self, 1, 2).battles > 2 * between(&self, 1, 3).battles);
    for (size_t i = 0; i < 6; i++) {
        assert_in_range(self.ladder.members.items[i].battles, 60, 120);
    }
    self.request.target = (ladder_target){.battles = 100000, .ci = 0.5};
    assert_true(play_out(&self) > 0);
    field_free(&self.ladder);
}

TEST(a_newcomer_makes_its_debut_and_then_meets_everyone) {
    trial self;
    begin(&self, 8, 2, (ladder_target){.battles = 20}, 3);
    play_out(&self);
    add_bot(&self);
    for (int i = 0; i < 8; i++) {
        fixture match;
        assert_true(choose(&self, &match));
        assert_int_equal(match.is_debut, i == 0);
        assert_true(match.bot_ids[0] == 9 || match.bot_ids[1] == 9);
        play(&self, &match);
    }
    assert_int_equal(self.ladder.members.items[8].pairings, 8);
    field_free(&self.ladder);
}

/*
 * When the newcomer is catching up it is in most melees. Were those rated for the others too, it
 * would be their company nearly always, and not in the 2 of 7 cases that chance gives.
 */
TEST(a_rated_melee_pair_has_the_company_that_chance_would_give_it) {
    double rated[2] = {0};
    double in_company[2] = {0};
    for (rng seed = 0; seed < 60; seed++) {
        trial self;
        begin(&self, 8, 4, (ladder_target){.battles = 60}, seed);
        play_out(&self);
        add_bot(&self);
        self.request.target.battles = 100;
        for (fixture match; choose(&self, &match); play(&self, &match)) {
            bool seated[MAX_BOTS] = {false};
            for (int i = 0; i < 4; i++) {
                seated[match.bot_ids[i]] = true;
            }
            for (int64_t one = 3; one <= 8; one++) {
                for (int64_t other = 3; other < one; other++) {
                    bool counts = seated[one] && seated[other] && fixture_rates(&match, one, other);
                    rated[0] += counts;
                    in_company[0] += counts && seated[9];
                }
                bool counts = seated[one] && seated[9] && fixture_rates(&match, one, 9);
                rated[1] += counts;
                in_company[1] += counts && seated[1];
            }
        }
        assert_int_equal(self.ladder.members.items[8].pairings, 8);
        field_free(&self.ladder);
    }
    assert_near(in_company[0] / rated[0], 2.0 / 7, 0.03);
    assert_near(in_company[1] / rated[1], 2.0 / 7, 0.03);
}

TEST(suggestions_go_to_missing_pairings_and_stop_at_the_target) {
    trial self;
    begin(&self, 7, 2, (ladder_target){0}, 4);
    forecast *outdated = forecast_fit(&self.ladder, 35, 2);
    self.request.outlooks = outdated;
    add_bot(&self);
    size_t pair[2];
    int count = 0;
    for (; suggest_pair(&self.request, &self.chance, pair); count++) {
        play(&self,
             &(fixture){.entrant_count = 2, .bot_ids = {self.ids[pair[0]], self.ids[pair[1]]}});
    }
    assert_int_equal(count, 28);
    forecast_free(outdated);
    field_free(&self.ladder);
}

/* All are alike, but that a match with bot 1, 2 or 3 takes twenty times as long. */
TEST(a_newcomer_meets_the_cheap_bots_first) {
    trial self;
    begin(&self, 10, 2, (ladder_target){0}, 5);
    for (int64_t one = 1; one <= 10; one++) {
        for (int64_t other = 1; other < one; other++) {
            pairing sum = {.battles = 1, .cpu_ms = 1000 + 20000 * ((one <= 3) + (other <= 3))};
            field_set(&self.ladder, one, other, sum);
        }
    }
    add_bot(&self);
    for (int i = 0; i < 10; i++) {
        fixture match;
        assert_true(choose(&self, &match));
        assert_int_equal(match.bot_ids[0] + match.bot_ids[1] - 11 <= 3, i >= 7);
        play(&self, &match);
    }
    field_free(&self.ladder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pairing_is_played_once_before_any_is_played_again),
        cmocka_unit_test(matches_on_the_way_count_as_played),
        cmocka_unit_test(the_erratic_pairing_gets_the_matches_and_the_target_ends_them),
        cmocka_unit_test(a_newcomer_makes_its_debut_and_then_meets_everyone),
        cmocka_unit_test(a_rated_melee_pair_has_the_company_that_chance_would_give_it),
        cmocka_unit_test(a_newcomer_meets_the_cheap_bots_first),
        cmocka_unit_test(suggestions_go_to_missing_pairings_and_stop_at_the_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
