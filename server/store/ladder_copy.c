#include "store/ladder_copy.h"

#include "store/sql.h"

static pairing read_sum(sql_row row) {
    return (pairing){row_int64(row, "battles"),      row_int64(row, "lead"),
                     row_int64(row, "lead_squares"), row_int64(row, "low_firsts"),
                     row_int64(row, "high_firsts"),  row_time_ms(row, "latest_at")};
}

static void apply_pairing(void *copy, sql_row row) {
    field_set(copy, row_int64(row, "low_id"), row_int64(row, "high_id"), read_sum(row));
}

static bool apply_entries(store *transaction, const ladder_record *ladder, int64_t since,
                          ladder_field *copy, failure *why) {
    sql_rows *rows = SQL(transaction, why,
                         "SELECT bot_id, name, version, retired_at IS NULL AS active"
                         "  FROM ladder_entry JOIN bot ON bot.id = bot_id"
                         " WHERE ladder_id = $1 AND revision > $2 ORDER BY entered_at, bot_id",
                         sql_int(ladder->id), sql_int(since));
    for (sql_row row = {rows, 0}; row.index < sql_count(rows); row.index++) {
        int64_t bot_id = row_int64(row, "bot_id");
        if (row_bool(row, "active")) {
            field_enter(copy, bot_id, row_text(row, "name"), row_text(row, "version"));
        } else {
            field_retire(copy, bot_id);
        }
    }
    return sql_done(rows);
}

/* What is newer than the ladder's revision is taken in too. The next update will see it again. */
bool store_update_field(store *transaction, const ladder_record *ladder, int64_t since,
                        ladder_field *copy, failure *why) {
    const sql_value values[] = {sql_int(ladder->root_id), sql_int(since)};
    return apply_entries(transaction, ladder, since, copy, why) &&
           sql_scan(transaction, "SELECT * FROM pairing WHERE ladder_id = $1 AND revision > $2",
                    values, COUNT_OF(values), apply_pairing, copy, why);
}

bool store_read_pairings(store *db, const ladder_record *ladder, int64_t bot_id,
                         rival_pairings *found, failure *why) {
    sql_rows *rows =
        SQL(db, why,
            "SELECT low_id + high_id - $2 AS rival_id, * FROM pairing WHERE battles > 0"
            "   AND (ladder_id = $1 AND low_id = $2 OR ladder_id = $1 AND high_id = $2)"
            " ORDER BY rival_id",
            sql_int(ladder->root_id), sql_int(bot_id));
    for (sql_row row = {rows, 0}; row.index < sql_count(rows); row.index++) {
        int64_t rival_id = row_int64(row, "rival_id");
        pairing sum = read_sum(row);
        LIST_ADD(found, (rival_pairing){rival_id, bot_id < rival_id ? sum : pairing_reversed(sum)});
    }
    return sql_done(rows);
}
