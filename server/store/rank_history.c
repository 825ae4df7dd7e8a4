#include "store/rank_history.h"

#include "store/sql.h"

static bool thin_out(store *db, const ladder_record *ladder, failure *why) {
    return sql_done(
        SQL(db, why,
            "WITH old AS ("
            "  SELECT ladder_id, bot_id, hour,"
            "         hour = max(hour) OVER (PARTITION BY bot_id, date_trunc('day', hour, 'UTC')) "
            "AS last"
            "    FROM rank_history WHERE ladder_id = $1 AND NOT thinned"
            "     AND hour < date_trunc('day', now() - interval '7 days', 'UTC')"
            "), dropped AS ("
            "  DELETE FROM rank_history WHERE (ladder_id, bot_id, hour, false) IN (TABLE old)"
            ") UPDATE rank_history SET thinned = true WHERE (ladder_id, bot_id, hour, true) IN "
            "(TABLE old)",
            sql_int(ladder->id)));
}

bool store_chart(store *db, const ladder_record *ladder, json_t *points, double rest_s,
                 failure *why) {
    return sql_done(
               SQL(db, why,
                   "WITH due AS ("
                   "  UPDATE ladder SET charted_revision = $2,"
                   "                    chart_rests_until = now() + make_interval(secs => $3)"
                   "   WHERE id = $1 AND charted_revision < $2 RETURNING id"
                   ") INSERT INTO rank_history (ladder_id, bot_id, hour, taken_at, rank, aps)"
                   "  SELECT id, bot_id, date_trunc('hour', now(), 'UTC'), now(), rank, aps"
                   "    FROM due, jsonb_populate_recordset(NULL::rank_history, $4)"
                   "      ON CONFLICT ON CONSTRAINT rank_history_key"
                   "      DO UPDATE SET taken_at = now(), rank = excluded.rank, aps = excluded.aps",
                   sql_int(ladder->id), sql_int(ladder->revision), sql_real(rest_s),
                   sql_json(points))) &&
           thin_out(db, ladder, why);
}

json_t *store_list_history(store *db, const ladder_record *ladder, bot_mention bot, failure *why) {
    return sql_take_list(SQL(db, why,
                             "SELECT taken_at AS time, bot_id, name, version, rank, aps"
                             "  FROM rank_history JOIN bot ON bot.id = bot_id WHERE ladder_id = $1"
                             "   AND (bot.id = $2 OR name = $3 OR name || ' ' || version = $3)"
                             " ORDER BY taken_at, bot_id",
                             sql_int(ladder->id), sql_id(bot.id), sql_text(bot.label)));
}
