#include "store/results.h"

#include "base/text.h"
#include "play/summary.h"

sql_value results_encode(const entrant_result *results, int count) {
    json_t *rows = json_array();
    for (int i = 0; i < count; i++) {
        json_array_append_new(rows,
                              match_add_result_json(json_pack("{si}", "ordinal", i), &results[i]));
    }
    return sql_json(rows);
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
