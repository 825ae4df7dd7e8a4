#include "store/ladder_results.h"

#include "store/fixtures.h"

static json_t *result_row(battle_side one, battle_side other) {
    battle_side low = one.bot_id < other.bot_id ? one : other;
    battle_side high = one.bot_id < other.bot_id ? other : one;
    return json_pack("{sI sI sI sI si si si}", "low_id", (json_int_t)low.bot_id, "high_id",
                     (json_int_t)high.bot_id, "low_score", (json_int_t)low.score, "high_score",
                     (json_int_t)high.score, "low_firsts", low.firsts, "high_firsts", high.firsts,
                     "lead", pairing_lead(low.score, high.score));
}

/* $1 and $2 are the root and its revision, $3 the rows, and the rest their source. */
static const char ADD_RESULTS[] =
    "WITH added AS ("
    "  INSERT INTO result (ladder_id, low_id, high_id, low_score, high_score, low_firsts,"
    "                      high_firsts, lead, match_id, key_id, uploader, fought_at, client)"
    "  SELECT $1, low_id, high_id, low_score, high_score, low_firsts, high_firsts, lead,"
    "         $4, $5, $6, coalesce($7, clock_timestamp()), $8"
    "    FROM jsonb_populate_recordset(NULL::result, $3) ON CONFLICT DO NOTHING RETURNING *"
    ") INSERT INTO pairing AS old"
    "  SELECT $1, low_id, high_id, $2, 1, lead, lead::bigint * lead, low_firsts, high_firsts,"
    "         recorded_at FROM added"
    "      ON CONFLICT ON CONSTRAINT pairing_key DO UPDATE"
    "     SET revision = $2, battles = old.battles + 1, lead = old.lead + excluded.lead,"
    "         lead_squares = old.lead_squares + excluded.lead_squares,"
    "         low_firsts = old.low_firsts + excluded.low_firsts,"
    "         high_firsts = old.high_firsts + excluded.high_firsts,"
    "         latest_at = greatest(old.latest_at, excluded.latest_at) RETURNING low_id";

static battle_side side_of(const fixture *match, const match_result *result, int entrant) {
    const score_card *card = &result->entrants[entrant].card;
    return (battle_side){match->bot_ids[entrant], card->total, card->firsts};
}

static json_t *rated_pairs(const fixture *match, const match_result *result) {
    json_t *rows = json_array();
    for (int i = 0; i < match->entrant_count; i++) {
        for (int j = 0; j < i; j++) {
            if (fixture_rates(match, match->bot_ids[i], match->bot_ids[j])) {
                json_array_append_new(
                    rows, result_row(side_of(match, result, i), side_of(match, result, j)));
            }
        }
    }
    return rows;
}

bool store_rate_match(store *transaction, int64_t match_id, const match_result *result,
                      failure *why) {
    sql_rows *rows = SQL(transaction, why,
                         "UPDATE ladder SET revision = revision + 1 FROM match"
                         " WHERE match.id = $1 AND ladder.id = ladder_id"
                         " RETURNING ladder.id, revision, " FIXTURE_COLUMNS,
                         sql_int(match_id));
    bool good = true;
    if (sql_count(rows) > 0) {
        sql_row row = {rows, 0};
        fixture match = fixture_read(row);
        good = sql_done(SQL(transaction, why, ADD_RESULTS, sql_int(row_int64(row, "id")),
                            sql_int(row_int64(row, "revision")),
                            sql_json(rated_pairs(&match, result)), sql_int(match_id), sql_id(0),
                            sql_text(NULL), sql_time(0), sql_text(NULL)));
    }
    return sql_done(rows) && good;
}

bool store_add_upload(store *transaction, const ladder_record *ladder,
                      const uploaded_result *upload, bool *is_new, failure *why) {
    json_t *rows = json_pack("[o]", result_row(upload->sides[0], upload->sides[1]));
    return sql_take_any(SQL(transaction, why, ADD_RESULTS, sql_int(ladder->root_id),
                            sql_int(ladder->revision), sql_json(rows), sql_id(0),
                            sql_int(upload->key_id), sql_text(upload->uploader),
                            sql_time(upload->fought_at_ms), sql_text(upload->client)),
                        is_new);
}

/* A pairing whose results are all void stays, with no battles, so that copies learn of it. */
#define SUM_RESULTS(condition)                                                                     \
    "INSERT INTO pairing"                                                                          \
    " SELECT $1, low_id, high_id, $2, sum(counts), sum(counts * lead),"                            \
    "        sum(counts * lead::bigint * lead), sum(counts * low_firsts),"                         \
    "        sum(counts * high_firsts), max(recorded_at) FILTER (WHERE voids = 0)"                 \
    "   FROM result, LATERAL (SELECT (voids = 0)::integer AS counts) AS weight"                    \
    "  WHERE ladder_id = $1 AND " condition " GROUP BY low_id, high_id"

bool store_rebuild_pairings(store *transaction, const ladder_record *ladder, failure *why) {
    return sql_done(SQL(transaction, why,
                        "WITH marked AS (UPDATE ladder SET rebuilt_revision = $2 WHERE id = $1)"
                        "DELETE FROM pairing WHERE ladder_id = $1",
                        sql_int(ladder->root_id), sql_int(ladder->revision))) &&
           sql_done(SQL(transaction, why, SUM_RESULTS("true"), sql_int(ladder->root_id),
                        sql_int(ladder->revision)));
}

bool store_resum_pairings(store *transaction, const ladder_record *ladder, int64_t voiding_id,
                          failure *why) {
    static const char RESUM[] =
        SUM_RESULTS("(low_id, high_id) IN (SELECT low_id, high_id FROM voided_result"
                    "  JOIN result ON id = result_id WHERE voiding_id = $3 AND ladder_id "
                    "= $1)") " ON CONFLICT ON CONSTRAINT pairing_key DO UPDATE"
                             " SET (revision, battles, lead, lead_squares, low_firsts, "
                             "high_firsts, latest_at) = ($2,"
                             "      excluded.battles, excluded.lead, "
                             "excluded.lead_squares, excluded.low_firsts,"
                             "      excluded.high_firsts, excluded.latest_at)";
    return sql_done(SQL(transaction, why, RESUM, sql_int(ladder->root_id),
                        sql_int(ladder->revision), sql_int(voiding_id)));
}

json_t *store_list_results(store *db, const ladder_record *ladder, const result_filter *filter,
                           store_page page, failure *why) {
    return sql_take_list(SQL(
        db, why,
        "SELECT page.id, bot.id AS bot_id, bot.name, bot.version, side.score, side.firsts,"
        "       rival.id AS rival_id, rival.name AS rival_name, rival.version AS rival_version,"
        "       rival_score, rival_firsts, (50 + side.lead::numeric / $8)::float8 AS share,"
        "       voids > 0 AS void, match_id, key_id, uploader, recorded_at, client"
        "  FROM (SELECT * FROM result WHERE ladder_id = $1 AND ($5 IS NULL OR key_id = $5)"
        "           AND ($3 IS NULL OR $3 = low_id OR $3 = high_id)"
        "           AND ($4 IS NULL OR $4 = low_id OR $4 = high_id)"
        "           AND ($1 = $2 OR 2 = (SELECT count(*) FROM ladder_entry"
        "                                 WHERE ladder_id = $2 AND bot_id IN (low_id, high_id)))"
        "           AND ($6 IS NULL OR id < $6) ORDER BY id DESC LIMIT $7) AS page"
        "  JOIN LATERAL (VALUES"
        "       (low_id, high_id, low_score, high_score, low_firsts, high_firsts, lead),"
        "       (high_id, low_id, high_score, low_score, high_firsts, low_firsts, -lead)"
        "       ) AS side (bot_id, rival_id, score, rival_score, firsts, rival_firsts, lead)"
        "       ON side.bot_id = coalesce($3, low_id)"
        "  JOIN bot ON bot.id = side.bot_id JOIN bot AS rival ON rival.id = side.rival_id"
        " ORDER BY page.id DESC",
        sql_int(ladder->root_id), sql_int(ladder->id), sql_id(filter->bot_id),
        sql_id(filter->rival_id), sql_id(filter->key_id), sql_id(page.after), sql_int(page.limit),
        sql_int(LEAD_PER_POINT)));
}
