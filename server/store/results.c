#include "store/results.h"

#include "base/text.h"

static json_t *encode_one(const entrant_result *result, int ordinal) {
    const score_card *card = &result->card;
    json_t *row = json_object();
    json_object_set_new(row, "ordinal", json_integer(ordinal));
    json_object_set_new(row, "rank", json_integer(result->rank));
    json_object_set_new(row, "score", json_integer(card->total));
    json_object_set_new(row, "survival", json_integer(card->survival));
    json_object_set_new(row, "last_survivor_bonus", json_integer(card->last_survivor_bonus));
    json_object_set_new(row, "bullet_damage", json_integer(card->bullet_damage));
    json_object_set_new(row, "bullet_bonus", json_integer(card->bullet_bonus));
    json_object_set_new(row, "ram_damage", json_integer(card->ram_damage));
    json_object_set_new(row, "ram_bonus", json_integer(card->ram_bonus));
    json_object_set_new(row, "firsts", json_integer(card->firsts));
    json_object_set_new(row, "seconds", json_integer(card->seconds));
    json_object_set_new(row, "thirds", json_integer(card->thirds));
    json_object_set_new(row, "skipped_turns", json_integer(result->skipped_turns));
    json_object_set_new(row, "outcome", json_string(match_outcome_name(result->outcome)));
    return row;
}

char *results_encode(const entrant_result *results, int count) {
    json_t *rows = json_array();
    for (int i = 0; i < count; i++) {
        json_array_append_new(rows, encode_one(&results[i], i));
    }
    return sql_json_text(rows);
}

static match_outcome outcome_named(const char *name) {
    for (int outcome = 0; name != NULL && outcome < OUTCOME_COUNT; outcome++) {
        if (text_equal(name, match_outcome_name((match_outcome)outcome))) {
            return (match_outcome)outcome;
        }
    }
    return OUTCOME_OK;
}

entrant_result results_read(sql_row row) {
    return (entrant_result){
        .rank = row_int(row, "rank"),
        .card = {.total = row_int64(row, "score"),
                 .survival = row_int64(row, "survival"),
                 .last_survivor_bonus = row_int64(row, "last_survivor_bonus"),
                 .bullet_damage = row_int64(row, "bullet_damage"),
                 .bullet_bonus = row_int64(row, "bullet_bonus"),
                 .ram_damage = row_int64(row, "ram_damage"),
                 .ram_bonus = row_int64(row, "ram_bonus"),
                 .firsts = row_int(row, "firsts"),
                 .seconds = row_int(row, "seconds"),
                 .thirds = row_int(row, "thirds")},
        .skipped_turns = row_int(row, "skipped_turns"),
        .outcome = outcome_named(row_text(row, "outcome")),
    };
}
