#include "matches/scores.h"

#include <stdlib.h>

#include "engine/frame.h"
#include "matches/scores.sql.h"

static void add_entrant(sql_row row, score_sheet *sheet) {
    sheet->sides[row.index] =
        (battle_side){row_int64(row, "bot_id"), row_int64(row, "score"), row_int(row, "firsts")};
    if (row_int(row, "ordinal") == 0) {
        match_scores match = {.id = row_int64(row, "id"),
                              .step = row_int(row, "step"),
                              .meeting = row_int(row, "meeting"),
                              .sides = &sheet->sides[row.index],
                              .winner = -1};
        failure impossible;
        match_state_parse(row_text(row, "state"), &match.state, &impossible);
        LIST_ADD(&sheet->matches, match);
    }
    if (sheet->matches.count > 0) {
        match_scores *match = &sheet->matches.items[sheet->matches.count - 1];
        match->winner = row_bool(row, "is_winner") ? match->entrant_count : match->winner;
        match->entrant_count++;
    }
}

bool score_sheet_read(database *db, const match_selection *which, score_sheet *sheet,
                      failure *why) {
    sql_rows *rows =
        SQL(db, why, SQL_READ_SCORES, sql_id(which->batch_id), sql_id(which->tournament_id));
    *sheet = (score_sheet){.sides = memory_new(sql_count(rows), sizeof *sheet->sides)};
    for (sql_row row = {rows, 0}; row.index < sql_count(rows); row.index++) {
        add_entrant(row, sheet);
    }
    return sql_done(rows);
}

void score_sheet_free(score_sheet *sheet) {
    free(sheet->matches.items);
    free(sheet->sides);
    *sheet = (score_sheet){0};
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
