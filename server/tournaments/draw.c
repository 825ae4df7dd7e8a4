#include "tournaments/draw.h"

#include <stdlib.h>

#include "base/memory.h"
#include "db/sql.h"
#include "matches/matches.h"
#include "play/summary.h"
#include "tournaments/draw.sql.h"

int64_t draw_bot_id(const draw *loaded, int entrant) {
    return json_integer_at(json_array_get(loaded->entries, (size_t)entrant), "bot_id");
}

static int entrant_of(const draw *loaded, int64_t bot_id) {
    int entrant = 0;
    while (entrant + 1 < loaded->tree.entrant_count && draw_bot_id(loaded, entrant) != bot_id) {
        entrant++;
    }
    return entrant;
}

static void tally_match(const draw *loaded, bout *target, const match_scores *match) {
    bool is_swapped = match->sides[0].bot_id != draw_bot_id(loaded, target->sides[0]);
    target->matches_played++;
    for (int i = 0; i < 2; i++) {
        bout_tally *tally = &target->tallies[i != is_swapped];
        tally->wins += match->first_lead == (i == 0 ? 1 : -1);
        tally->score += match->sides[i].score;
        tally->firsts += match->sides[i].firsts;
    }
}

/* The first settling tells who the sides are, and the second what their matches come to. */
static void settle(draw *loaded, size_t index) {
    bout_matches *own = &loaded->matches[index];
    bracket_settle(&loaded->tree, index);
    for (const match_scores *match = own->first; own->count > 0 && match < own->first + own->count;
         match++) {
        own->in_hand += !match_state_has_ended(match->state);
        own->failed += match->state == MATCH_FAILED;
        if (match->state == MATCH_FINISHED) {
            tally_match(loaded, &loaded->tree.bouts.items[index], match);
        }
    }
    bracket_settle(&loaded->tree, index);
}

static void fill_bracket(draw *loaded, const json_t *walkovers) {
    loaded->matches = memory_new(loaded->tree.bouts.count, sizeof *loaded->matches);
    for (size_t i = loaded->sheet.matches.count; i-- > 0;) {
        bout_matches *own = &loaded->matches[loaded->sheet.matches.items[i].step - 1];
        own->first = &loaded->sheet.matches.items[i];
        own->count++;
    }
    for (size_t i = 0; i < json_array_size(walkovers); i++) {
        const json_t *walkover = json_array_get(walkovers, i);
        loaded->tree.bouts.items[json_integer_at(walkover, "bout") - 1].walkover =
            entrant_of(loaded, json_integer_at(walkover, "winner_id"));
    }
    for (size_t index = 0; index < loaded->tree.bouts.count; index++) {
        settle(loaded, index);
    }
}

/* A list of {bout, winner_id}. */
static json_t *list_walkovers(database *db, const tournament_record *tournament, failure *why) {
    return sql_take_list(SQL(db, why, SQL_LIST_WALKOVERS, sql_int(tournament->id)));
}

bool draw_load(database *db, const tournament_record *tournament, draw *loaded, failure *why) {
    *loaded = (draw){0};
    /* Matches before walkovers: a match may follow from a walkover that an earlier read missed. */
    bool good = score_sheet_read(db, &(match_selection){.tournament_id = tournament->id},
                                 &loaded->sheet, why);
    json_t *walkovers = good ? list_walkovers(db, tournament, why) : NULL;
    loaded->entries = walkovers == NULL ? NULL : tournament_list_entries(db, tournament, why);
    if (loaded->entries != NULL &&
        (tournament->state == TOURNAMENT_RUNNING || loaded->sheet.matches.count > 0)) {
        bracket_create(&loaded->tree, tournament->format, (int)json_array_size(loaded->entries),
                       tournament->matches_per_bout);
        fill_bracket(loaded, walkovers);
    }
    json_decref(walkovers);
    return loaded->entries != NULL;
}

void draw_free(draw *loaded) {
    json_decref(loaded->entries);
    score_sheet_free(&loaded->sheet);
    bracket_free(&loaded->tree);
    free(loaded->matches);
}

static json_t *entrant_json(const draw *loaded, int entrant) {
    const json_t *entry = json_array_get(loaded->entries, (size_t)entrant);
    return json_pack("{sO sO sO si}", "bot_id", json_field(entry, "bot_id"), "name",
                     json_field(entry, "name"), "version", json_field(entry, "version"), "seed",
                     entrant + 1);
}

static json_t *side_json(const draw *loaded, const bout *own, int side) {
    bout_source source = own->sources[side];
    const bout_tally *tally = &own->tallies[side];
    return json_pack("{so so so si sI}", "bot",
                     own->sides[side] < 0 ? json_null() : entrant_json(loaded, own->sides[side]),
                     "winner_of", json_id(source.kind == FROM_WINNER ? source.index + 1 : 0),
                     "loser_of", json_id(source.kind == FROM_LOSER ? source.index + 1 : 0), "wins",
                     tally->wins, "score", (json_int_t)tally->score);
}

json_t *draw_bouts_json(const draw *loaded) {
    static const char *const STAGES[] = {"main", "losers", "final"};
    static const char *const STATES[] = {"waiting", "playing", "decided", "bye"};
    json_t *rows = json_array();
    for (size_t index = 0; index < loaded->tree.bouts.count; index++) {
        const bout *own = &loaded->tree.bouts.items[index];
        json_t *match_ids = json_array();
        for (size_t i = 0; i < loaded->matches[index].count; i++) {
            json_array_append_new(match_ids, json_integer(loaded->matches[index].first[i].id));
        }
        json_array_append_new(
            rows,
            json_pack("{si ss si ss s[oo] so sb so}", "bout", (int)index + 1, "stage",
                      STAGES[own->stage], "round", own->round, "state", STATES[own->state], "sides",
                      side_json(loaded, own, 0), side_json(loaded, own, 1), "winner_id",
                      json_id(own->winner < 0 ? 0 : draw_bot_id(loaded, own->winner)), "walkover",
                      own->walkover != BRACKET_NOBODY, "match_ids", match_ids));
    }
    return rows;
}

json_t *draw_standings_json(const draw *loaded) {
    placing *table = memory_new((size_t)loaded->tree.entrant_count, sizeof *table);
    bracket_place(&loaded->tree, table);
    json_t *rows = json_array();
    for (const placing *own = table; own < table + loaded->tree.entrant_count; own++) {
        json_t *row = json_pack("{so}", "place", json_id(own->place));
        json_object_update_new(row, entrant_json(loaded, own->entrant));
        json_object_update_new(row, json_pack("{si si si sf so}", "wins", own->wins, "draws",
                                              own->draws, "losses", own->losses, "points",
                                              own->points, "share", json_measure(own->share)));
        json_array_append_new(rows, row);
    }
    free(table);
    return rows;
}
