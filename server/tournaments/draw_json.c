/* A draw's bouts and standings, as the API gives them. */
#include "tournaments/draw.h"

static json_t *entrant_json(const draw *loaded, int entrant) {
    const json_t *entry = json_array_get(loaded->entries, (size_t)entrant);
    return json_pack("{sO sO sO sO sO? si}", "bot_id", json_field(entry, "bot_id"), "name",
                     json_field(entry, "name"), "version", json_field(entry, "version"), "owner",
                     json_field(entry, "owner"), "display_name", json_field(entry, "display_name"),
                     "seed", entrant + 1);
}

/* Whoever is to come out of a bye is named by where they come into it from. */
static bout_source source_past_byes(const bracket *tree, bout_source source) {
    while (source.kind == FROM_WINNER) {
        const bout *earlier = &tree->bouts.items[source.index];
        if (earlier->state != BOUT_BYE || earlier->stage != STAGE_LOSERS) {
            break;
        }
        source = earlier->sources[earlier->sides[0] == BRACKET_NOBODY];
    }
    return source;
}

static json_t *sides_json(const draw *loaded, const bout *own) {
    json_t *rows = json_array();
    for (int side = 0; side < own->side_count; side++) {
        bout_source source = source_past_byes(&loaded->tree, own->sources[side]);
        int entrant = own->sides[side];
        if (entrant != BRACKET_NOBODY || own->side_count == 2) {
            json_array_append_new(
                rows,
                json_pack("{so? so so so si sI}", "bot",
                          entrant < 0 ? NULL : entrant_json(loaded, entrant), "winner_of",
                          json_id(source.kind == FROM_WINNER ? source.index + 1 : 0), "loser_of",
                          json_id(source.kind == FROM_LOSER ? source.index + 1 : 0), "from_place",
                          json_id(source.kind == FROM_PLACE ? source.index + 1 : 0), "wins",
                          own->tallies[side].wins, "score", (json_int_t)own->tallies[side].score));
        }
    }
    return rows;
}

json_t *draw_bout_json(const draw *loaded, size_t index) {
    static const char *const STAGES[] = {"main", "losers", "final"};
    static const char *const STATES[] = {"waiting", "playing", "decided", "bye"};
    const bout *own = &loaded->tree.bouts.items[index];
    json_t *match_ids = loaded->matches[index].match_ids;
    bool is_hidden = index >= (size_t)loaded->shown_bouts && own->state == BOUT_PLAYING;
    return json_pack("{si ss si ss so so sb sb so}", "bout", (int)index + 1, "stage",
                     STAGES[own->stage], "round", own->round, "state",
                     STATES[is_hidden ? BOUT_WAITING : own->state], "sides",
                     sides_json(loaded, own), "winner_id",
                     json_id(own->winner < 0 ? 0 : loaded->bot_ids[own->winner]), "walkover",
                     own->walkover != BRACKET_NOBODY, "void", own->is_void, "match_ids",
                     match_ids == NULL ? json_array() : json_incref(match_ids));
}

json_t *draw_standings_json(const draw *loaded) {
    placing table[BRACKET_MAX_ENTRANTS];
    bracket_place(&loaded->tree, table);
    json_t *rows = json_array();
    for (const placing *own = table; own < table + loaded->tree.entrant_count; own++) {
        json_t *row = json_pack("{so}", "place", json_id(own->place));
        json_object_update_new(row, entrant_json(loaded, own->entrant));
        json_object_update_new(
            row, json_pack("{si si si sf so sb}", "wins", own->wins, "draws", own->draws, "losses",
                           own->losses, "points", own->points, "share", json_measure(own->share),
                           "disqualified", loaded->tree.is_disqualified[own->entrant]));
        json_array_append_new(rows, row);
    }
    return rows;
}
