#include "rating/survey.h"

#include <stdlib.h>

#define SQUARE_POINT 1e-4

/* The ladder's own variance takes over from the usual one after about this many repeats. */
#define USUAL_REPEATS 10.0

static inline meeting meeting_of(size_t rival, const pairing *sum) {
    return (meeting){(uint32_t)rival, (float)(pairing_share(sum) / 100), (float)sum->battles,
                     (float)sum->cpu_ms / 1000};
}

/* A pairing's variance is linear in the usual one, which is known only once all have been seen. */
static inline void add_noise(surveyed_bot *bot, double scatter_part, double usual_part) {
    bot->scatter_part += scatter_part;
    bot->usual_part += usual_part;
}

static inline double scatter_part_of(const pairing *sum) {
    return SQUARE_POINT * pairing_variance(sum, 0) / (double)sum->battles;
}

static inline double usual_part_of(const pairing *sum) {
    return pairing_variance(&(pairing){.battles = sum->battles}, 1) / (double)sum->battles;
}

static bool counts(const survey *self, size_t rival, const pairing *sum) {
    return sum->battles > 0 && rival < self->count && self->bots[rival].is_active;
}

void survey_add(const survey *self, surveyed_bot *bot, size_t rival, const pairing *sum) {
    if (counts(self, rival, sum)) {
        LIST_ADD(&bot->met, meeting_of(rival, sum));
        add_noise(bot, scatter_part_of(sum), usual_part_of(sum));
    }
}

void survey_add_inherited(const survey *self, surveyed_bot *bot, const ladder_field *field,
                          const rival_pairings *inherited) {
    for (size_t i = 0; i < inherited->count; i++) {
        const rival_pairing *old = &inherited->items[i];
        size_t rival = field_find(field, old->rival_id);
        if (old->rival_id != bot->bot_id && counts(self, rival, &old->sum)) {
            LIST_ADD(&bot->inherited, meeting_of(rival, &old->sum));
        }
    }
}

typedef struct {
    double scatter, repeats;
} repeat_tally;

static void take_row(survey *self, const ladder_field *field, size_t index, repeat_tally *tally) {
    surveyed_bot *bot = &self->bots[index];
    const pairing *row = field_row(field, index);
    bot->met.items =
        memory_reserve(NULL, &bot->met.capacity, (size_t)field->members.items[index].pairings + 1,
                       sizeof(meeting));
    for (size_t rival = 0; rival < index; rival++) {
        if (counts(self, rival, &row[rival])) {
            double scatter_part = scatter_part_of(&row[rival]);
            double usual_part = usual_part_of(&row[rival]);
            bot->met.items[bot->met.count++] = meeting_of(rival, &row[rival]);
            add_noise(bot, scatter_part, usual_part);
            add_noise(&self->bots[rival], scatter_part, usual_part);
            tally->scatter += pairing_scatter(&row[rival]);
            tally->repeats += (double)row[rival].battles - 1;
        }
    }
}

survey survey_take(const ladder_field *field, int rounds, int entrants) {
    survey self = {memory_new(field->members.count, sizeof *self.bots), field->members.count,
                   field->active_count, entrants, 0};
    for (size_t index = 0; index < self.count; index++) {
        const field_member *member = &field->members.items[index];
        self.bots[index] = (surveyed_bot){member->bot_id, member->active,
                                          .is_provisional = field_is_provisional(field, index)};
    }
    repeat_tally tally = {USUAL_REPEATS * USUAL_VARIANCE * 35 / rounds, USUAL_REPEATS};
    for (size_t index = 0; index < self.count; index++) {
        if (self.bots[index].is_active) {
            take_row(&self, field, index, &tally);
            survey_add_inherited(&self, &self.bots[index], field,
                                 &field->members.items[index].inherited);
        }
    }
    self.usual_variance = SQUARE_POINT * tally.scatter / tally.repeats;
    return self;
}

/* Until a bot's turn comes, only those after it could have added to its list, and they have not. */
void survey_complete(survey *self) {
    for (size_t index = 0; index < self->count; index++) {
        const meeting_list *met = &self->bots[index].met;
        for (size_t i = 0; i < met->count; i++) {
            meeting own = met->items[i];
            LIST_ADD(&self->bots[own.rival].met,
                     (meeting){(uint32_t)index, 1 - own.share, own.battles, own.cpu_s});
        }
    }
}

void surveyed_bot_free(surveyed_bot *bot) {
    free(bot->met.items);
    free(bot->inherited.items);
    bot->met = bot->inherited = (meeting_list){0};
}

void survey_free(survey *self) {
    for (size_t index = 0; index < self->count; index++) {
        surveyed_bot_free(&self->bots[index]);
    }
    free(self->bots);
}

double survey_noise(const survey *self, const surveyed_bot *bot) {
    return bot->scatter_part + bot->usual_part * self->usual_variance;
}
