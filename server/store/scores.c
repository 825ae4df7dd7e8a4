#include "store/scores.h"

#include <stdlib.h>

#include "store/sql.h"

static void add_entrant(sql_row row, score_sheet *sheet) {
    sheet->sides[row.index] =
        (battle_side){row_int64(row, "bot_id"), row_int64(row, "score"), row_int(row, "firsts")};
    if (row_int(row, "ordinal") == 0) {
        match_scores match = {.id = row_int64(row, "id"),
                              .step = row_int(row, "step"),
                              .sides = &sheet->sides[row.index]};
        int rank = row_int(row, "rank");
        int second_rank = row_int((sql_row){row.rows, row.index + 1}, "rank");
        match.first_lead = (rank < second_rank) - (rank > second_rank);
        failure impossible;
        match_state_parse(row_text(row, "state"), &match.state, &impossible);
        LIST_ADD(&sheet->matches, match);
    }
    if (sheet->matches.count > 0) {
        sheet->matches.items[sheet->matches.count - 1].entrant_count++;
    }
}

bool store_read_scores(store *db, const match_selection *which, score_sheet *sheet, failure *why) {
    sql_rows *rows = SQL(db, why,
                         "SELECT id, step, state, ordinal, bot_id, rank, score, firsts"
                         "  FROM match JOIN entrant ON match_id = id"
                         " WHERE batch_id = $1 OR tournament_id = $2 ORDER BY step, id, ordinal",
                         sql_id(which->batch_id), sql_id(which->tournament_id));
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
