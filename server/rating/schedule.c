#include "rating/schedule.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "rating/first_duels.h"

typedef struct {
    size_t index; /* in the field */
    bool is_new;  /* it has neither a result nor a match on the way */
    bool is_settled;
    double total_need, top_need;
    size_t top_rival; /* among the players */
} player;

struct schedule {
    const ladder_field *ladder;
    schedule_request request;
    size_t entrants;
    rng chance;
    player *players;
    size_t player_count;
    bool is_surveyed;  /* that takes time in proportion to the pairings, so it waits until needed */
    size_t *player_at; /* by index in the field; FIELD_NOBODY for one that cannot play */
    bool *is_playable; /* likewise by index */
    LIST(member_pair) pending;
    int *pending_row; /* scratch: how many battles one player has on the way with each other */
};

double schedule_need(const pairing *sum, int pending) {
    double battles = (double)(sum->battles + pending);
    return battles == 0 ? MISSING_NEED
                        : pairing_variance(sum, USUAL_VARIANCE) / (battles * (battles + 1));
}

static void fill_pending_row(schedule *self, size_t who) {
    memset(self->pending_row, 0, self->player_count * sizeof *self->pending_row);
    for (size_t i = 0; i < self->pending.count; i++) {
        size_t one = self->player_at[self->pending.items[i].one];
        size_t other = self->player_at[self->pending.items[i].other];
        if (one == who || other == who) {
            self->pending_row[one == who ? other : one]++;
        }
    }
}

double schedule_cost(const schedule_request *request, size_t index, size_t rival) {
    const forecast *known = request->outlooks;
    return request->entrants > 2 ? 1
                                 : (forecast_cost(known, index) + forecast_cost(known, rival)) /
                                       (2 * forecast_cost(known, FIELD_NOBODY));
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
        double need = schedule_need(&sum, pending);
        battles += pending;
        need /= schedule_cost(&self->request, row->index, self->players[rival].index);
        /* The standings give no interval to one battle, so neither may the target be met by one. */
        double variance =
            fmax(pairing_variance(&sum, USUAL_VARIANCE), pairing_error(&sum) * (double)sum.battles);
        errors += sum.battles + pending < 2 ? INFINITY : variance / (double)(sum.battles + pending);
        row->total_need += need;
        if (need > row->top_need) {
            row->top_need = need;
            row->top_rival = rival;
        }
    }
    double ci = pairing_interval(errors) / (double)(self->player_count - 1);
    row->is_settled = row->top_need < MISSING_NEED &&
                      (battles >= self->request.target.battles || ci <= self->request.target.ci);
}

static size_t player_of(const schedule *self, int64_t bot_id) {
    size_t index = field_find(self->ladder, bot_id);
    return index == FIELD_NOBODY ? FIELD_NOBODY : self->player_at[index];
}

static void add_pending(schedule *self, const fixture *match) {
    for (int i = 0; i < match->entrant_count; i++) {
        for (int j = 0; j < i; j++) {
            size_t one = player_of(self, match->bot_ids[i]);
            size_t other = player_of(self, match->bot_ids[j]);
            if (one != FIELD_NOBODY && other != FIELD_NOBODY &&
                fixture_rates(match, match->bot_ids[i], match->bot_ids[j])) {
                LIST_ADD(&self->pending,
                         (member_pair){self->players[one].index, self->players[other].index});
                self->players[one].is_new = self->players[other].is_new = false;
            }
        }
    }
}

static void list_players(schedule *self, const schedule_request *request) {
    size_t member_count = self->ladder->members.count;
    self->players = memory_new(member_count, sizeof *self->players);
    self->player_at = memory_new(member_count, sizeof *self->player_at);
    self->is_playable = memory_new(member_count, sizeof *self->is_playable);
    self->pending_row = memory_new(member_count, sizeof *self->pending_row);
    for (size_t index = 0; index < member_count; index++) {
        self->player_at[index] = FIELD_NOBODY;
    }
    for (size_t i = 0; i < request->playable_count; i++) {
        size_t index = field_find(self->ladder, request->playable_ids[i]);
        if (index != FIELD_NOBODY && self->ladder->members.items[index].active) {
            self->is_playable[index] = true;
            self->player_at[index] = self->player_count;
            self->players[self->player_count++] =
                (player){.index = index, .is_new = self->ladder->members.items[index].battles == 0};
        }
    }
}

schedule *schedule_create(const schedule_request *request, rng seed) {
    schedule *self = memory_new(1, sizeof *self);
    *self = (schedule){.ladder = request->ladder,
                       .request = *request,
                       .entrants = (size_t)request->entrants,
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
    free(self->is_playable);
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

static duel_choice choice_of(const schedule *self) {
    return (duel_choice){self->ladder, self->request.outlooks, self->is_playable,
                         self->pending.items, self->pending.count};
}

static bool book_duel(schedule *self, member_pair pair, fixture *match) {
    return pair.other != FIELD_NOBODY &&
           book(self, (size_t[]){self->player_at[pair.one], self->player_at[pair.other]}, 2, match);
}

bool schedule_debut(schedule *self, fixture *match) {
    /* The latest comer first, so that an import's hundreds do not hold up an author's one. */
    for (size_t who = self->player_count; has_enough_bots(self) && who-- > 0;) {
        if (self->players[who].is_new) {
            duel_choice choice = choice_of(self);
            size_t index = self->players[who].index;
            if (self->entrants > 2 ||
                !book_duel(self, (member_pair){index, duel_best_rival(&choice, index)}, match)) {
                book(self, &who, 1, match);
            }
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
    duel_choice choice = choice_of(self);
    if (self->entrants == 2 && !self->is_surveyed &&
        book_duel(self, duel_best_pair(&choice), match)) {
        return true;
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
