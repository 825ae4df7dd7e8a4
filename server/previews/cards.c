#include "previews/cards.h"

#include <stdlib.h>

#include "base/text.h"
#include "db/sql.h"
#include "http/lists.h"
#include "ladders/ladder_copy.h"
#include "matches/matches.h"
#include "policy/visibility.h"
#include "previews/cards.sql.h"
#include "tournaments/draw.h"

void request_become_visitor(http_request *req) {
    req->who = (caller){0};
}

static json_t *label_json(const char *name, const char *version) {
    return json_sprintf("%s%s%s", name, version[0] == '\0' ? "" : " ", version);
}

static json_t *label_of(const json_t *bot) {
    return label_json(json_text_at(bot, "name"), json_text_at(bot, "version"));
}

/* It releases the name and the figure. A place of 0 is none. */
static json_t *row_of(int64_t place, json_t *name, json_t *figure) {
    return json_pack("{sI so so}", "place", (json_int_t)place, "name", name, "figure", figure);
}

/* It releases all three. The first rows follow the description's own words. */
static json_t *card_of(json_t *title, json_t *about, json_t *rows) {
    enum { DESCRIBED_ROWS = 3 };
    buffer text = {0};
    buffer_printf(&text, "%s", json_string_value(about));
    for (size_t i = 0; i < json_array_size(rows) && i < DESCRIBED_ROWS; i++) {
        const json_t *row = json_array_get(rows, i);
        const char *figure = json_text_at(row, "figure");
        buffer_printf(&text, "%s", i == 0 ? ". " : "; ");
        if (json_integer_at(row, "place") > 0) {
            buffer_printf(&text, "%lld. ", (long long)json_integer_at(row, "place"));
        }
        buffer_printf(&text, "%s%s%s", json_text_at(row, "name"), figure[0] == '\0' ? "" : ": ",
                      figure);
    }
    json_t *card = json_pack("{so so ss+ so}", "title", title, "about", about, "description",
                             buffer_text(&text), ".", "rows", rows);
    buffer_free(&text);
    return card;
}

static json_t *match_title(const match_summary *match) {
    if (match->entrant_count > 3) {
        return json_sprintf("Melee of %d", match->entrant_count);
    }
    buffer text = {0};
    for (int i = 0; i < match->entrant_count; i++) {
        char *label = text_label(match->entrants[i].name, match->entrants[i].version);
        buffer_printf(&text, "%s%s", i == 0 ? "" : " v ", label);
        free(label);
    }
    json_t *title = json_string(buffer_text(&text));
    buffer_free(&text);
    return title;
}

/* By rank, once it has finished. */
static json_t *match_rows(const match_summary *match) {
    json_t *whole = match_summary_json(match);
    const json_t *results = json_field(whole, "results");
    json_t *rows = json_array();
    for (int rank = 0; rank <= match->entrant_count; rank++) {
        for (int i = 0; i < match->entrant_count; i++) {
            const json_t *result = json_array_get(results, (size_t)i);
            if (json_integer_at(result, "rank") == rank) {
                json_array_append_new(
                    rows,
                    row_of(rank, label_json(match->entrants[i].name, match->entrants[i].version),
                           json_sprintf(rank == 0 ? "%.0lld" : "%lld",
                                        (long long)json_integer_at(result, "score"))));
            }
        }
    }
    json_decref(whole);
    return rows;
}

json_t *card_of_match(http_request *req) {
    match_list found;
    json_t *card = NULL;
    if (match_get(req->db, &req->who, req->ids[0], &found, &req->why)) {
        const match_summary *match = &found.items[0];
        card = card_of(
            match_title(match),
            json_sprintf("Match %lld, %s", (long long)match->id, match_state_name(match->state)),
            match_rows(match));
        json_object_set_new(card, "rounds_to_show",
                            json_integer(match->is_pruned ? 0 : match->rounds_played));
    }
    match_list_free(&found);
    return card;
}

static json_t *estimate_json(const standing *row) {
    return json_sprintf("%s%.1f", row->is_provisional ? "~" : "", row->estimate);
}

json_t *card_standing(database *db, const char *slug, int64_t bot_id, failure *why) {
    ladder_record ladder;
    ladder_copy *copy =
        ladder_get(db, slug, 0, &ladder, why) ? ladder_copy_open(db, &ladder, why) : NULL;
    if (copy == NULL) {
        return NULL;
    }
    const standings *table = ladder_copy_standings(copy);
    const standing *row = standings_find(table, bot_id);
    json_t *found = row == NULL || row->rank > table->rated_count
                        ? json_null()
                        : json_pack("{sI sI so}", "rank", (json_int_t)row->rank, "of",
                                    (json_int_t)table->count, "figure", estimate_json(row));
    ladder_copy_close(copy);
    return found;
}

static bool add_ladder_rows(http_request *req, int64_t bot_id, const json_t *ladders,
                            json_t *rows) {
    for (size_t i = 0; i < json_array_size(ladders); i++) {
        const json_t *ladder = json_array_get(ladders, i);
        json_t *own = card_standing(req->db, json_text_at(ladder, "slug"), bot_id, &req->why);
        if (own == NULL) {
            return false;
        }
        if (!json_is_null(own)) {
            json_array_append_new(
                rows, row_of(0, json_incref(json_field(ladder, "title")),
                             json_sprintf("#%lld of %lld", (long long)json_integer_at(own, "rank"),
                                          (long long)json_integer_at(own, "of"))));
        }
        json_decref(own);
    }
    return true;
}

/* With a slug, it must have entered that ladder, which then comes first. */
static json_t *card_of_bot_on(http_request *req, const char *slug) {
    json_t *bot =
        list_first(req,
                   sql_take_list(SQL(req->db, &req->why, SQL_DESCRIBE_BOT, sql_reader(&req->who),
                                     sql_int(req->ids[0]), sql_text(slug))),
                   "such bot");
    json_t *rows = json_array();
    json_t *card = NULL;
    if (bot != NULL && add_ladder_rows(req, req->ids[0], json_field(bot, "ladders"), rows)) {
        card = card_of(label_of(bot),
                       json_sprintf("A Robocode bot by %s", json_text_at(bot, "author")),
                       json_incref(rows));
    }
    json_decref(rows);
    json_decref(bot);
    return card;
}

json_t *card_of_bot(http_request *req) {
    return card_of_bot_on(req, NULL);
}

json_t *card_of_entrant(http_request *req) {
    return card_of_bot_on(req, req->word);
}

json_t *card_of_standings(http_request *req, size_t row_count) {
    ladder_record ladder;
    json_t *named =
        ladder_get_requested(req, &ladder)
            ? sql_take_object(SQL(req->db, &req->why, SQL_GET_LADDER_TITLE, sql_int(ladder.id)))
            : NULL;
    ladder_copy *copy = named == NULL ? NULL : ladder_copy_open(req->db, &ladder, &req->why);
    json_t *card = NULL;
    if (copy != NULL) {
        const standings *table = ladder_copy_standings(copy);
        json_t *rows = json_array();
        for (size_t place = 0; place < table->rated_count && place < row_count; place++) {
            const standing *row = &table->by_index[table->order[place]];
            json_array_append_new(rows, row_of((int64_t)row->rank,
                                               label_json(row->who->name, row->who->version),
                                               estimate_json(row)));
        }
        card = card_of(json_string(json_text_at(named, "title")),
                       json_sprintf("A Robocode ladder of %zu bot%s", table->count,
                                    table->count == 1 ? "" : "s"),
                       rows);
        ladder_copy_close(copy);
    }
    json_decref(named);
    return card;
}

json_t *card_of_ladder(http_request *req) {
    return card_of_standings(req, CARD_MAX_ROWS);
}

/* Sealed entries may all have one name, so they go by their owners. */
static json_t *podium_rows(const draw *loaded, bool is_sealed) {
    json_t *table = draw_standings_json(loaded);
    json_t *rows = json_array();
    for (size_t i = 0; i < json_array_size(table) && i < CARD_MAX_ROWS; i++) {
        const json_t *own = json_array_get(table, i);
        json_array_append_new(
            rows, row_of(json_integer_at(own, "place"),
                         is_sealed ? json_incref(json_field(own, "owner")) : label_of(own),
                         json_string("")));
    }
    json_decref(table);
    return rows;
}

json_t *card_of_tournament(http_request *req) {
    json_t *shown = list_first(req, tournaments_list(req, req->word, ONE_ITEM), "such tournament");
    const char *state = json_text_at(shown, "state");
    bool has_places = text_equal(state, "finished");
    tournament_record tournament;
    draw loaded = {0};
    json_t *card = NULL;
    if (shown != NULL &&
        (!has_places || (tournament_get(req->db, &req->who, req->word, &tournament, &req->why) &&
                         draw_load(req->db, &tournament, ALL_BOUTS, &loaded, &req->why)))) {
        card = card_of(json_string(json_text_at(shown, "title")),
                       json_sprintf("A Robocode tournament of %lld, %s",
                                    (long long)json_integer_at(shown, "bots"),
                                    text_equal(state, "entering") ? "taking entries" : state),
                       has_places ? podium_rows(&loaded, tournament.is_sealed) : json_array());
    }
    draw_free(&loaded);
    json_decref(shown);
    return card;
}
