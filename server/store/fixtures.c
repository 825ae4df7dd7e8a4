#include "store/fixtures.h"

static json_t *ids_json(const int64_t *ids, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++) {
        json_array_append_new(list, json_integer(ids[i]));
    }
    return list;
}

sql_value fixtures_encode(const fixture *matches, size_t count) {
    json_t *rows = json_array();
    for (const fixture *match = matches; match < matches + count; match++) {
        json_array_append_new(rows, json_pack("{so sI so sb si si}", "bot_ids",
                                              ids_json(match->bot_ids, match->entrant_count),
                                              "seed", (json_int_t)match->seed, "focus_ids",
                                              ids_json(match->focus_ids, match->focus_count),
                                              "is_debut", match->is_debut, "step", match->step,
                                              "delay_s", match->delay_s));
    }
    return sql_json(rows);
}

static int read_ids(sql_row row, const char *column, int64_t *ids, int room) {
    json_t *list = row_json(row, column);
    int count = 0;
    for (; count < room && (size_t)count < json_array_size(list); count++) {
        ids[count] = json_integer_value(json_array_get(list, (size_t)count));
    }
    json_decref(list);
    return count;
}

fixture fixture_read(sql_row row) {
    fixture match = {0};
    match.entrant_count = read_ids(row, "bot_ids", match.bot_ids, MAX_SEATS);
    match.focus_count = read_ids(row, "focus_ids", match.focus_ids, COUNT_OF(match.focus_ids));
    return match;
}
