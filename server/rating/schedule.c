#include "rating/schedule.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Until a pairing has shown its spread, it is taken to have had two battles' worth of this one. */
#define USUAL_VARIANCE 16.0
#define USUAL_WEIGHT 2.0

/* So much above any other need that missing pairings always come first. */
#define MISSING_NEED 1e12

typedef struct {
    size_t index; /* in the field */
    bool is_new;  /* it has neither a result nor a match on the way */
    bool is_settled;
    double total_need, top_need;
    size_t top_rival; /* among the players */
} player;

typedef struct {
    size_t first, second; /* among the players */
} player_pair;

struct schedule {
    const ladder_field *ladder;
    size_t entrants;
    ladder_target target;
    rng chance;
    player *players;
    size_t player_count;
    bool is_surveyed;  /* that takes time in proportion to the pairings, so it waits until needed */
    size_t *player_at; /* by index in the field; FIELD_NOBODY for one that cannot play */
    LIST(player_pair) pending;
    int *pending_row; /* scratch: how many battles one player has on the way with each other */
};

/* Shrunk towards the usual, or a pairing whose first two battles agreed would never get a third. */
static double variance_of(const pairing *sum) {
    double freedom = sum->battles > 0 ? (double)sum->battles - 1 : 0;
    return (pairing_scatter(sum) + USUAL_WEIGHT * USUAL_VARIANCE) / (freedom + USUAL_WEIGHT);
}

/* By how much one more battle would lower the variance of the pairing's mean. */
static double need_of(const pairing *sum, int pending) {
    double battles = (double)(sum->battles + pending);
    return battles == 0 ? MISSING_NEED : variance_of(sum) / (battles * (battles + 1));
}

static void fill_pending_row(schedule *self, size_t who) {
    memset(self->pending_row, 0, self->player_count * sizeof *self->pending_row);
    for (size_t i = 0; i < self->pending.count; i++) {
        player_pair pair = self->pending.items[i];
        if (pair.first == who || pair.second == who) {
            self->pending_row[pair.first == who ? pair.second : pair.first]++;
        }
    }
}

static void survey_player(schedule *self, size_t who) {
    player *row = &self->players[who];
    int64_t battles = self->ladder->members.items[row->index].battles;
    double errors = 0;
    *row = (player){.index = row->index, .is_new = row->is_new};
    fill_pending_row(self, who);
    /* From a random start, so that equal needs take turns. */
    size_t start = rng_below(&self->chance, self->player_count);
    for (size_t step = 0; step < self->player_count; step++) {
        size_t rival = (start + step) % self->player_count;
        if (rival == who) {
            continue;
        }
        pairing sum = field_pairing(self->ladder, row->index, self->players[rival].index);
        int pending = self->pending_row[rival];
        double need = need_of(&sum, pending);
        battles += pending;
        /* The standings give no interval to one battle, so neither may the target be met by one. */
        double variance = fmax(variance_of(&sum), pairing_error(&sum) * (double)sum.battles);
        errors += sum.battles + pending < 2 ? INFINITY : variance / (double)(sum.battles + pending);
        row->total_need += need;
        if (need > row->top_need) {
            row->top_need = need;
            row->top_rival = rival;
        }
    }
    double ci = pairing_interval(errors) / (double)(self->player_count - 1);
    row->is_settled =
        row->top_need < MISSING_NEED && (battles >= self->target.battles || ci <= self->target.ci);
}

static size_t player_of(const schedule *self, int64_t bot_id) {
    size_t index = field_find(self->ladder, bot_id);
    return index == FIELD_NOBODY ? FIELD_NOBODY : self->player_at[index];
}

static void add_pending(schedule *self, const fixture *match) {
    for (int i = 0; i < match->entrant_count; i++) {
        for (int j = 0; j < i; j++) {
            player_pair pair = {player_of(self, match->bot_ids[i]),
                                player_of(self, match->bot_ids[j])};
            if (pair.first != FIELD_NOBODY && pair.second != FIELD_NOBODY &&
                fixture_rates(match, match->bot_ids[i], match->bot_ids[j])) {
                LIST_ADD(&self->pending, pair);
                self->players[pair.first].is_new = self->players[pair.second].is_new = false;
            }
        }
    }
}

static void list_players(schedule *self, const schedule_request *request) {
    size_t member_count = self->ladder->members.count;
    self->players = memory_new(member_count, sizeof *self->players);
    self->player_at = memory_new(member_count, sizeof *self->player_at);
    self->pending_row = memory_new(member_count, sizeof *self->pending_row);
    for (size_t index = 0; index < member_count; index++) {
        self->player_at[index] = FIELD_NOBODY;
    }
    for (size_t i = 0; i < request->playable_count; i++) {
        size_t index = field_find(self->ladder, request->playable_ids[i]);
        if (index != FIELD_NOBODY && self->ladder->members.items[index].active) {
            self->player_at[index] = self->player_count;
            self->players[self->player_count++] =
                (player){.index = index, .is_new = self->ladder->members.items[index].battles == 0};
        }
    }
}

schedule *schedule_create(const schedule_request *request, rng seed) {
    schedule *self = memory_new(1, sizeof *self);
    *self = (schedule){.ladder = request->ladder,
                       .entrants = (size_t)request->entrants,
                       .target = request->target,
                       .chance = seed};
    list_players(self, request);
    for (size_t i = 0; i < request->pending_count; i++) {
        add_pending(self, &request->pending[i]);
    }
    return self;
}

void schedule_destroy(schedule *self) {
    free(self->players);
    free(self->player_at);
    free(self->pending.items);
    free(self->pending_row);
    free(self);
}

static bool has_enough_bots(const schedule *self) {
    return self->player_count >= self->entrants;
}

static int64_t id_of(const schedule *self, size_t who) {
    return self->ladder->members.items[self->players[who].index].bot_id;
}

static bool is_seated(const fixture *match, int64_t bot_id) {
    for (int i = 0; i < match->entrant_count; i++) {
        if (match->bot_ids[i] == bot_id) {
            return true;
        }
    }
    return false;
}

/*
 * Seats the focus, and draws the others evenly. Only the pairs that include the whole focus are
 * rated: to any other pair it would be company that comes more often than chance would send it.
 */
static bool book(schedule *self, const size_t *focus, int focus_count, fixture *match) {
    *match = (fixture){.focus_count = self->player_count == self->entrants ? 0 : focus_count};
    for (int i = 0; i < focus_count; i++) {
        match->bot_ids[match->entrant_count++] = match->focus_ids[i] = id_of(self, focus[i]);
    }
    while ((size_t)match->entrant_count < self->entrants) {
        int64_t drawn = id_of(self, rng_below(&self->chance, self->player_count));
        if (!is_seated(match, drawn)) {
            match->bot_ids[match->entrant_count++] = drawn;
        }
    }
    rng_shuffle(&self->chance, match->bot_ids, self->entrants);
    add_pending(self, match);
    for (int i = 0; self->is_surveyed && i < match->entrant_count; i++) {
        survey_player(self, player_of(self, match->bot_ids[i]));
    }
    return true;
}

bool schedule_debut(schedule *self, fixture *match) {
    /* The latest comer first, so that an import's hundreds do not hold up an author's one. */
    for (size_t who = self->player_count; has_enough_bots(self) && who-- > 0;) {
        if (self->players[who].is_new) {
            book(self, &who, 1, match);
            match->is_debut = true;
            return true;
        }
    }
    return false;
}

/* Among the bots short of the target: whose needs sum highest, and who has the greatest one. */
typedef struct {
    size_t neediest, most_pressed;
    double all_need;
} needs;

static bool is_more_pressed(const player *one, const player *other) {
    return one->top_need != other->top_need ? one->top_need > other->top_need
                                            : one->total_need > other->total_need;
}

static needs weigh_needs(schedule *self) {
    needs found = {FIELD_NOBODY, FIELD_NOBODY, 0};
    size_t start = rng_below(&self->chance, self->player_count);
    for (size_t step = 0; step < self->player_count; step++) {
        size_t who = (start + step) % self->player_count;
        const player *row = &self->players[who];
        if (row->is_settled) {
            continue;
        }
        bool is_first = found.neediest == FIELD_NOBODY;
        found.all_need += row->total_need / 2;
        if (is_first || row->total_need > self->players[found.neediest].total_need) {
            found.neediest = who;
        }
        if (is_first || is_more_pressed(row, &self->players[found.most_pressed])) {
            found.most_pressed = who;
        }
    }
    return found;
}

bool schedule_next(schedule *self, fixture *match) {
    if (!has_enough_bots(self)) {
        return false;
    }
    for (size_t who = 0; !self->is_surveyed && who < self->player_count; who++) {
        survey_player(self, who);
    }
    self->is_surveyed = true;
    needs found = weigh_needs(self);
    if (found.neediest == FIELD_NOBODY) {
        return false;
    }
    /* What a match can be expected to give with two bots in focus, with one, and with none. */
    double seats = (double)self->entrants;
    double bots = (double)self->player_count;
    double with_two = self->players[found.most_pressed].top_need;
    double with_one = self->players[found.neediest].total_need * (seats - 1) / (bots - 1);
    double with_none = found.all_need * seats * (seats - 1) / (bots * (bots - 1));
    if (self->entrants == 2 || with_two >= fmax(with_one, with_none)) {
        size_t pair[] = {found.most_pressed, self->players[found.most_pressed].top_rival};
        return book(self, pair, 2, match);
    }
    return book(self, &found.neediest, with_one > with_none ? 1 : 0, match);
}

/* Keeps one of the items offered to it, each with a chance in proportion to its weight. */
typedef struct {
    size_t kept;
    double total;
} raffle;

static void raffle_offer(raffle *draw, size_t item, double weight, rng *chance) {
    draw->total += weight;
    if (weight > 0 && rng_fraction(chance) * draw->total < weight) {
        draw->kept = item;
    }
}

bool schedule_suggest(const ladder_field *ladder, ladder_target target, rng *chance,
                      size_t pair[2]) {
    raffle first = {FIELD_NOBODY, 0};
    for (size_t index = 0; index < ladder->members.count; index++) {
        const field_member *bot = &ladder->members.items[index];
        double missing = (double)ladder->active_count - 1 - (double)bot->pairings;
        double lacking = fmax(0, (double)(target.battles - bot->battles));
        raffle_offer(&first, index, bot->active ? missing * MISSING_NEED + lacking : 0, chance);
    }
    raffle second = {FIELD_NOBODY, 0};
    for (size_t rival = 0; first.kept != FIELD_NOBODY && rival < ladder->members.count; rival++) {
        if (rival != first.kept && ladder->members.items[rival].active) {
            pairing sum = field_pairing(ladder, first.kept, rival);
            raffle_offer(&second, rival, need_of(&sum, 0), chance);
        }
    }
    pair[0] = first.kept;
    pair[1] = second.kept;
    return second.kept != FIELD_NOBODY;
}
