/* Who is in each bout of a bracket, and who has won it. */
#include "rating/bracket.h"

static int entrant_from(bracket *self, bout_source source) {
    if (source.kind == FROM_SEED) {
        return source.index < self->entrant_count && !self->is_disqualified[source.index]
                   ? source.index
                   : BRACKET_NOBODY;
    }
    if (source.kind == FROM_PLACE) {
        return self->qualifiers[source.index];
    }
    const bout *earlier = &self->bouts.items[source.index];
    return source.kind == FROM_WINNER ? earlier->winner : earlier->loser;
}

static void find_qualifiers(bracket *self, size_t main_bout_count) {
    bool is_over = true;
    for (size_t i = 0; i < main_bout_count; i++) {
        is_over = is_over && !bout_is_open(&self->bouts.items[i]);
    }
    placing table[BRACKET_MAX_ENTRANTS];
    bracket_place_main_stage(self, table);
    for (int place = 0; place < BRACKET_MAX_ENTRANTS; place++) {
        bool is_taken = place < self->entrant_count && table[place].place > 0 &&
                        (self->shape.playoff == 0 || place < self->shape.playoff);
        int entrant = is_taken && is_over ? table[place].entrant : BRACKET_UNKNOWN;
        self->qualifiers[place] = is_taken ? entrant : BRACKET_NOBODY;
    }
}

/* The second final is played only if the first gave the unbeaten entrant its first loss. */
static bool is_needless_rematch(const bracket *self, const bout *current) {
    if (self->shape.format != FORMAT_DOUBLE_ELIMINATION || current->stage != STAGE_FINAL ||
        current->round != 2) {
        return false;
    }
    const bout *first = &self->bouts.items[current->sources[0].index];
    return first->state == BOUT_DECIDED && first->winner == first->sides[0];
}

static bool is_in_league(const bracket *self, const bout *each) {
    return each->stage == STAGE_MAIN &&
           (self->shape.format == FORMAT_ROUND_ROBIN || self->shape.format == FORMAT_MELEE);
}

static bool waits_for_round(const bracket *self, size_t index) {
    const bout *current = &self->bouts.items[index];
    while (is_in_league(self, current) && index-- > 0 &&
           self->bouts.items[index].round >= current->round - 1) {
        if (self->bouts.items[index].round < current->round &&
            bout_is_open(&self->bouts.items[index])) {
            return true;
        }
    }
    return false;
}

int64_t bout_margin(const bracket *self, const bout *played, int one, int other) {
    const bout_tally *a = &played->tallies[one];
    const bout_tally *b = &played->tallies[other];
    bool may_draw = self->shape.format == FORMAT_ROUND_ROBIN && played->stage == STAGE_MAIN;
    const int64_t margins[] = {
        (played->walkover == played->sides[one]) - (played->walkover == played->sides[other]),
        self->shape.format == FORMAT_MELEE ? 0 : a->wins - b->wins, a->score - b->score,
        a->firsts - b->firsts, may_draw ? 0 : played->sides[other] - played->sides[one]};
    size_t decisive = 0;
    while (decisive + 1 < COUNT_OF(margins) && margins[decisive] == 0) {
        decisive++;
    }
    return margins[decisive];
}

/* A knock-out must go on, so there a void bout has a winner by the last tie-break. */
static void decide(const bracket *self, bout *played) {
    int best = -1;
    bool is_drawn = played->is_void && is_in_league(self, played);
    for (int side = 0; side < played->side_count; side++) {
        if (played->sides[side] != BRACKET_NOBODY) {
            int64_t margin = best < 0 ? 1 : bout_margin(self, played, side, best);
            best = margin > 0 ? side : best;
            is_drawn = is_drawn || margin == 0;
        }
    }
    played->state = BOUT_DECIDED;
    played->winner = is_drawn ? BRACKET_NOBODY : played->sides[best];
    played->loser = is_drawn || played->side_count > 2 ? BRACKET_NOBODY : played->sides[1 - best];
}

void bracket_settle(bracket *self, size_t index) {
    bout *current = &self->bouts.items[index];
    if (current->sources[0].kind == FROM_PLACE && current->sources[0].index == 0) {
        find_qualifiers(self, index);
    }
    int present = 0;
    bool is_known = true;
    current->winner = current->loser = BRACKET_NOBODY;
    for (int side = 0; side < current->side_count; side++) {
        int entrant = side == 1 && is_needless_rematch(self, current)
                          ? BRACKET_NOBODY
                          : entrant_from(self, current->sources[side]);
        current->sides[side] = entrant;
        current->winner = entrant == BRACKET_NOBODY ? current->winner : entrant;
        present += entrant != BRACKET_NOBODY;
        is_known = is_known && entrant != BRACKET_UNKNOWN;
    }
    if (present < 2) {
        current->state = BOUT_BYE;
    } else if (is_known && (current->is_void || current->walkover != BRACKET_NOBODY ||
                            current->matches_played >= self->shape.matches_per_bout)) {
        decide(self, current);
    } else {
        current->state = is_known && !waits_for_round(self, index) ? BOUT_PLAYING : BOUT_WAITING;
        current->winner = current->loser = BRACKET_UNKNOWN;
    }
}

bool bracket_is_over(const bracket *self) {
    for (size_t i = 0; i < self->bouts.count; i++) {
        if (bout_is_open(&self->bouts.items[i])) {
            return false;
        }
    }
    return true;
}
