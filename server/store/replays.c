#include "store/replays.h"

#include "store/sql.h"

#define CUE_FIELDS "id, round, kind, first_turn AS \"from\", last_turn AS \"to\", ms, caption"

json_t *store_list_seats(store *db, int64_t match_id, failure *why) {
    return sql_take_list(SQL(db, why,
                             "SELECT value ->> 'name' AS name, ordinal AS side,"
                             "       value -> 'sentry' AS sentry, kind = 'classic' AS classic"
                             "  FROM entrant JOIN bot ON bot.id = bot_id,"
                             "       jsonb_array_elements(members) WITH ORDINALITY"
                             " WHERE match_id = $1 ORDER BY ordinal, ordinality",
                             sql_int(match_id)));
}

static bool take_bytes(sql_rows *rows, buffer *out) {
    if (sql_count(rows) > 0) {
        bytes content = row_bytes((sql_row){rows, 0}, "content");
        buffer_append(out, content.data, content.size);
    }
    return sql_done(rows);
}

bool store_read_debug_track(store *db, const match_summary *match, int64_t round, buffer *out,
                            failure *why) {
    return take_bytes(SQL(db, why,
                          "SELECT debug_track AS content FROM round"
                          " WHERE match_id = $1 AND attempt = $2 AND number = $3",
                          sql_int(match->id), sql_int(match->attempt), sql_int(round)),
                      out);
}

json_t *store_add_cue(store *transaction, int64_t match_id, int round, const cue *added,
                      failure *why) {
    sql_value ms = sql_int(added->ms);
    ms.is_null = added->ms == CUE_UNTIL_RESUMED;
    json_t *row = sql_take_object(
        SQL(transaction, why,
            "INSERT INTO cue (match_id, round, kind, first_turn, last_turn, ms, caption)"
            "SELECT $1, $2, $3, $4, $5, $6, $7 FROM cue WHERE match_id = $1 HAVING count(*) < $8"
            " RETURNING " CUE_FIELDS,
            sql_int(match_id), sql_int(round), sql_text(CUE_KIND_NAMES[added->kind]),
            sql_int(added->first), sql_int(added->last), ms, sql_text(added->caption),
            sql_int(CUES_PER_MATCH)));
    if (json_is_null(row)) {
        failure_set(why, FAILURE_CONFLICT, "a match may have %d cues", CUES_PER_MATCH);
        return NULL;
    }
    return row;
}

json_t *store_list_cues(store *db, int64_t match_id, int64_t round, failure *why) {
    return sql_take_list(SQL(db, why,
                             "SELECT " CUE_FIELDS " FROM cue"
                             " WHERE match_id = $1 AND ($2 IS NULL OR round = $2) ORDER BY id",
                             sql_int(match_id), sql_id(round)));
}

bool store_delete_cue(store *db, int64_t match_id, int64_t id, failure *why) {
    bool found = false;
    return sql_take_any(SQL(db, why, "DELETE FROM cue WHERE match_id = $1 AND id = $2 RETURNING id",
                            sql_int(match_id), sql_int(id)),
                        &found) &&
           (found || FAIL(why, FAILURE_NOT_FOUND, "match %lld has no cue %lld", (long long)match_id,
                          (long long)id));
}

bool store_set_backdrop(store *db, int64_t ladder_id, bytes image, failure *why) {
    return sql_done(SQL(db, why,
                        image.size == 0 ? "DELETE FROM backdrop WHERE ladder_id = $1"
                                        : "INSERT INTO backdrop VALUES ($1, $2)"
                                          "    ON CONFLICT (ladder_id) DO UPDATE SET content = $2",
                        sql_int(ladder_id), sql_bytes(image)));
}

bool store_read_backdrop(store *db, const char *slug, int size_limit, buffer *out, failure *why) {
    return take_bytes(SQL(db, why,
                          "SELECT substr(content, 1, $2::integer) AS content"
                          "  FROM backdrop JOIN ladder ON id = ladder_id WHERE slug = $1",
                          sql_text(slug), sql_int(size_limit)),
                      out);
}
