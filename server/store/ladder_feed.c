#include "store/ladder_feed.h"

#include <stdlib.h>

#include "base/text.h"
#include "store/fixtures.h"

#define FAILED_LATELY                                                                              \
    "ladder_id = $1 AND state = 'failed' AND ended_at > now() - interval '10 minutes'"
#define OF_ITS_SHARE "share_id = (SELECT share_id FROM ladder WHERE id = $1)"

static bool list_playable(store *transaction, const ladder_record *ladder, ladder_backlog *backlog,
                          failure *why) {
    sql_rows *rows = SQL(
        transaction, why,
        "WITH playable AS MATERIALIZED ("
        "  SELECT bot_id FROM ladder_entry JOIN bot ON bot.id = bot_id"
        "   WHERE ladder_id = $1 AND retired_at IS NULL AND NOT $2"
        "     AND (sha256 IS NOT NULL OR online_until > now()) AND jsonb_array_length(members) <= "
        "$3"
        "  EXCEPT SELECT bot_id FROM match JOIN entrant ON match_id = id WHERE " FAILED_LATELY
        "          GROUP BY bot_id HAVING count(*) >= 3"
        "), dropped AS ("
        "  UPDATE match SET state = 'cancelled', ended_at = now() WHERE id IN ("
        "    SELECT id FROM match WHERE " OF_ITS_SHARE " AND state = 'queued' AND EXISTS ("
        "      SELECT FROM entrant WHERE match_id = id AND bot_id NOT IN (TABLE playable) OFFSET 0)"
        "    FOR NO KEY UPDATE SKIP LOCKED)"
        ") SELECT bot_id FROM playable ORDER BY bot_id",
        sql_int(ladder->id), sql_bool(ladder->paused), sql_int(ladder->terms.team_size));
    for (sql_row row = {rows, 0}; row.index < sql_count(rows); row.index++) {
        LIST_ADD(&backlog->playable_ids, row_int64(row, "bot_id"));
    }
    return sql_done(rows);
}

static bool list_pending(store *transaction, const ladder_record *ladder, ladder_backlog *backlog,
                         failure *why) {
    sql_rows *rows = SQL(transaction, why,
                         "SELECT state, NOT isfinite(queue_time) AS is_debut, " FIXTURE_COLUMNS
                         "  FROM match WHERE " OF_ITS_SHARE " AND state IN ('queued', 'running')"
                         "    OR " FAILED_LATELY,
                         sql_int(ladder->id));
    for (sql_row row = {rows, 0}; row.index < sql_count(rows); row.index++) {
        bool is_queued = text_equal(row_text(row, "state"), "queued");
        backlog->queued += is_queued;
        backlog->queued_debuts += is_queued && row_bool(row, "is_debut");
        backlog->running += text_equal(row_text(row, "state"), "running");
        LIST_ADD(&backlog->pending, fixture_read(row));
    }
    return sql_done(rows);
}

bool store_take_stock(store *transaction, const ladder_record *ladder, ladder_backlog *backlog,
                      failure *why) {
    *backlog = (ladder_backlog){0};
    return list_playable(transaction, ladder, backlog, why) &&
           list_pending(transaction, ladder, backlog, why);
}

void ladder_backlog_free(ladder_backlog *backlog) {
    free(backlog->playable_ids.items);
    free(backlog->pending.items);
}
