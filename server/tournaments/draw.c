#include "tournaments/draw.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "db/sql.h"
#include "matches/matches.h"
#include "play/summary.h"
#include "tournaments/draw.sql.h"

/* While a draw is loaded. Its objects serve as hash tables. */
typedef struct {
    draw *loaded;
    json_t *rulings;    /* the corrections of single bouts */
    json_t *by_meeting; /* a meeting's name, to the places of its matches in the sheet */
    json_t *met;        /* some bots' name, to how many bouts they have had */
} draw_loader;

static int compare_ids(const void *left, const void *right) {
    int64_t a = *(const int64_t *)left;
    int64_t b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

/* Such as "4 17 #2", for the second bout of bots 4 and 17. It sorts the ids. */
static char *name_meeting(int64_t *bot_ids, int count, int meeting) {
    qsort(bot_ids, (size_t)count, sizeof *bot_ids, compare_ids);
    buffer name = {0};
    for (int i = 0; i < count; i++) {
        buffer_printf(&name, "%lld ", (long long)bot_ids[i]);
    }
    buffer_printf(&name, "#%d", meeting);
    return buffer_text(&name);
}

int draw_entrant_of(const draw *loaded, int64_t bot_id) {
    int entrant = (int)json_array_size(loaded->entries) - 1;
    while (entrant >= 0 && loaded->bot_ids[entrant] != bot_id) {
        entrant--;
    }
    return entrant;
}

int draw_bots_of(const draw *loaded, size_t index, int64_t *bot_ids) {
    const bout *own = &loaded->tree.bouts.items[index];
    int count = 0;
    for (int side = 0; side < own->side_count; side++) {
        if (own->sides[side] >= 0) {
            bot_ids[count++] = loaded->bot_ids[own->sides[side]];
        }
    }
    return count;
}

char *draw_name_meeting(const draw *loaded, size_t index) {
    int64_t bot_ids[MAX_SEATS];
    int count = draw_bots_of(loaded, index, bot_ids);
    return name_meeting(bot_ids, count, loaded->matches[index].meeting);
}

static bool is_set_aside(const json_t *rulings, int64_t match_id) {
    bool found = false;
    for (size_t i = 0; i < json_array_size(rulings); i++) {
        const json_t *ids = json_field(json_array_get(rulings, i), "match_ids");
        for (size_t j = 0; j < json_array_size(ids); j++) {
            found = found || json_integer_value(json_array_get(ids, j)) == match_id;
        }
    }
    return found;
}

static int compare_matches(const void *left, const void *right) {
    return compare_ids(&((const match_scores *)left)->id, &((const match_scores *)right)->id);
}

static void index_matches(draw_loader *self) {
    const score_sheet *sheet = &self->loaded->sheet;
    if (sheet->matches.count > 0) {
        qsort(sheet->matches.items, sheet->matches.count, sizeof(match_scores), compare_matches);
    }
    for (size_t place = 0; place < sheet->matches.count; place++) {
        const match_scores *match = &sheet->matches.items[place];
        int64_t bot_ids[MAX_SEATS];
        for (int i = 0; i < match->entrant_count; i++) {
            bot_ids[i] = match->sides[i].bot_id;
        }
        char *name = name_meeting(bot_ids, match->entrant_count, match->meeting);
        if (json_object_get(self->by_meeting, name) == NULL) {
            json_object_set_new(self->by_meeting, name, json_array());
        }
        if (match->state != MATCH_CANCELLED && !is_set_aside(self->rulings, match->id)) {
            json_array_append_new(json_object_get(self->by_meeting, name),
                                  json_integer((json_int_t)place));
        }
        free(name);
    }
}

static void tally_match(const draw *loaded, bout *target, const match_scores *match) {
    target->matches_played++;
    for (int side = 0; side < target->side_count; side++) {
        for (int i = 0; target->sides[side] >= 0 && i < match->entrant_count; i++) {
            if (match->sides[i].bot_id == loaded->bot_ids[target->sides[side]]) {
                target->tallies[side].wins += match->winner == i;
                target->tallies[side].score += match->sides[i].score;
                target->tallies[side].firsts += match->sides[i].firsts;
            }
        }
    }
}

/* The earliest count, so that undoing a replay brings the first result back. */
static void take_matches(draw_loader *self, size_t index, const char *meeting, bool is_overruled) {
    draw *loaded = self->loaded;
    bout *target = &loaded->tree.bouts.items[index];
    bout_matches *own = &loaded->matches[index];
    const json_t *places = json_object_get(self->by_meeting, meeting);
    size_t wanted = is_overruled ? 0 : (size_t)loaded->tree.shape.matches_per_bout;
    own->match_ids = json_array();
    for (size_t i = 0; i < json_array_size(places) && json_array_size(own->match_ids) < wanted;
         i++) {
        size_t place = (size_t)json_integer_value(json_array_get(places, i));
        const match_scores *match = &loaded->sheet.matches.items[place];
        bool is_awaited =
            !match_state_has_ended(match->state) && target->walkover == BRACKET_NOBODY;
        own->failed += match->state == MATCH_FAILED;
        own->in_hand += is_awaited;
        loaded->is_used[place] = is_awaited || match->state == MATCH_FINISHED;
        if (loaded->is_used[place]) {
            json_array_append_new(own->match_ids, json_integer(match->id));
        }
        if (match->state == MATCH_FINISHED) {
            tally_match(loaded, target, match);
        }
    }
}

static int side_with_entry(const draw *loaded, const bout *own, int64_t entry_id) {
    for (int side = 0; side < own->side_count; side++) {
        const json_t *entry =
            own->sides[side] < 0 ? NULL : json_array_get(loaded->entries, (size_t)own->sides[side]);
        if (entry != NULL && json_integer_at(entry, "key") == entry_id) {
            return own->sides[side];
        }
    }
    return BRACKET_NOBODY;
}

/*
 * The latest counts. Returns whether it takes the place of the bout's matches. A walkover that
 * schema 8 stored does not, and goes by its bout's number.
 */
static bool apply_rulings(const draw_loader *self, size_t index, const char *meeting) {
    bout *own = &self->loaded->tree.bouts.items[index];
    bool is_overruled = false;
    for (size_t i = 0; i < json_array_size(self->rulings); i++) {
        const json_t *ruling = json_array_get(self->rulings, i);
        if (json_field(ruling, "meeting") == NULL
                ? (size_t)json_integer_at(ruling, "bout") == index + 1
                : text_equal(json_text_at(ruling, "meeting"), meeting)) {
            own->is_void = text_equal(json_text_at(ruling, "kind"), "void");
            own->walkover = side_with_entry(self->loaded, own, json_integer_at(ruling, "entry_id"));
            is_overruled = json_field(ruling, "meeting") != NULL &&
                           (own->is_void || own->walkover != BRACKET_NOBODY);
        }
    }
    return is_overruled;
}

static bool has_known_sides(const bout *own) {
    bool is_known = own->state != BOUT_BYE;
    for (int side = 0; side < own->side_count; side++) {
        is_known = is_known && own->sides[side] != BRACKET_UNKNOWN;
    }
    return is_known;
}

/* The first settling tells who the sides are, and the second what their matches come to. */
static void settle(draw_loader *self, size_t index) {
    draw *loaded = self->loaded;
    bracket_settle(&loaded->tree, index);
    if (index >= (size_t)loaded->shown_bouts ||
        !has_known_sides(&loaded->tree.bouts.items[index])) {
        return;
    }
    char *bots = draw_name_meeting(loaded, index);
    loaded->matches[index].meeting = (int)json_integer_at(self->met, bots) + 1;
    json_object_set_new(self->met, bots, json_integer(loaded->matches[index].meeting));
    char *meeting = draw_name_meeting(loaded, index);
    take_matches(self, index, meeting, apply_rulings(self, index, meeting));
    bracket_settle(&loaded->tree, index);
    free(meeting);
    free(bots);
}

static void fill_bracket(draw *loaded, bracket_shape shape, json_t *rulings) {
    bracket_create(&loaded->tree, shape, (int)json_array_size(loaded->entries));
    for (size_t entrant = 0; entrant < json_array_size(loaded->entries); entrant++) {
        const json_t *entry = json_array_get(loaded->entries, entrant);
        loaded->bot_ids[entrant] = json_integer_at(entry, "bot_id");
        loaded->tree.is_disqualified[entrant] = json_is_true(json_field(entry, "disqualified"));
    }
    loaded->matches = memory_new(loaded->tree.bouts.count, sizeof *loaded->matches);
    loaded->is_used = memory_new(loaded->sheet.matches.count, sizeof *loaded->is_used);
    draw_loader loader = {loaded, rulings, json_object(), json_object()};
    index_matches(&loader);
    for (size_t index = 0; index < loaded->tree.bouts.count; index++) {
        settle(&loader, index);
    }
    json_decref(loader.by_meeting);
    json_decref(loader.met);
}

bool draw_load(database *db, const tournament_record *tournament, int shown_bouts, draw *loaded,
               failure *why) {
    *loaded = (draw){.shown_bouts = shown_bouts};
    /* Matches before rulings: a match may follow from a ruling that an earlier read missed. */
    bool good = score_sheet_read(db, &(match_selection){.tournament_id = tournament->id},
                                 &loaded->sheet, why);
    json_t *rulings =
        good ? sql_take_list(SQL(db, why, SQL_LIST_RULINGS, sql_int(tournament->id))) : NULL;
    loaded->entries = rulings == NULL ? NULL : tournament_list_entries(db, tournament, why);
    if (json_array_size(loaded->entries) >= 2 &&
        (tournament->state == TOURNAMENT_RUNNING || loaded->sheet.matches.count > 0)) {
        fill_bracket(loaded, tournament->shape, rulings);
    }
    json_decref(rulings);
    return loaded->entries != NULL;
}

void draw_free(draw *loaded) {
    for (size_t index = 0; index < loaded->tree.bouts.count; index++) {
        json_decref(loaded->matches[index].match_ids);
    }
    json_decref(loaded->entries);
    score_sheet_free(&loaded->sheet);
    bracket_free(&loaded->tree);
    free(loaded->matches);
    free(loaded->is_used);
}
