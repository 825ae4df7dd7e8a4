#include "ladders/results.h"

#include "base/clock.h"
#include "db/sql.h"
#include "engine/score.h"
#include "ladders/results.sql.h"
#include "matches/scores.h"
#include "play/result.h"
#include "rating/fixture.h"

static json_t *result_row(battle_side one, battle_side other) {
    battle_side low = one.bot_id < other.bot_id ? one : other;
    battle_side high = one.bot_id < other.bot_id ? other : one;
    return json_pack("{sI sI sI sI si si si}", "low_id", (json_int_t)low.bot_id, "high_id",
                     (json_int_t)high.bot_id, "low_score", (json_int_t)low.score, "high_score",
                     (json_int_t)high.score, "low_firsts", low.firsts, "high_firsts", high.firsts,
                     "lead", pairing_lead(low.score, high.score));
}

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

bool ladder_add_uploaded_result(database *transaction, const ladder_record *ladder,
                                const uploaded_result *upload, bool *is_new, failure *why) {
    json_t *rows = json_pack("[o]", result_row(upload->sides[0], upload->sides[1]));
    return sql_take_any(SQL(transaction, why, SQL_ADD_RESULTS, sql_int(ladder->root_id),
                            sql_int(ladder->revision), sql_json(rows), sql_id(0),
                            sql_int(upload->key_id), sql_text(upload->uploader),
                            sql_time(upload->fought_at_ms), sql_text(upload->client), sql_id(0)),
                        is_new);
}

bool ladder_rate_match(database *transaction, const finished_match *finished, failure *why) {
    int64_t match_id = finished->claim.match_id;
    sql_rows *rows = SQL(transaction, why, SQL_REVISE_LADDER_OF_MATCH, sql_int(match_id));
    bool good = true;
    if (sql_count(rows) > 0) {
        sql_row row = {rows, 0};
        fixture match = fixture_read(row);
        good = sql_done(SQL(transaction, why, SQL_ADD_RESULTS, sql_int(row_int64(row, "id")),
                            sql_int(row_int64(row, "revision")),
                            sql_json(rated_pairs(&match, finished->result)), sql_int(match_id),
                            sql_id(0), sql_text(NULL), sql_time(0), sql_text(NULL),
                            sql_id(finished->result->cpu_ns / MILLISECOND_NS)));
    }
    return sql_done(rows) && good;
}

bool ladder_resum_pairings(database *transaction, const ladder_record *ladder, int64_t voiding_id,
                           failure *why) {
    return (voiding_id != 0 ||
            sql_done(SQL(transaction, why, SQL_FORGET_PAIRINGS, sql_int(ladder->root_id),
                         sql_int(ladder->revision)))) &&
           sql_done(SQL(transaction, why, SQL_SUM_PAIRINGS, sql_int(ladder->root_id),
                        sql_int(ladder->revision), sql_id(voiding_id), sql_json(json_array())));
}

bool ladder_resum_pairs(database *transaction, const ladder_record *ladder, json_t *pairs,
                        failure *why) {
    return json_array_size(pairs) == 0 ||
           sql_done(SQL(transaction, why, SQL_SUM_PAIRINGS, sql_int(ladder->root_id),
                        sql_int(ladder->revision), sql_id(0), sql_json(json_incref(pairs))));
}

json_t *ladder_list_results(database *db, const ladder_record *ladder, const result_filter *filter,
                            db_page page, failure *why) {
    return sql_take_list(SQL(db, why, SQL_LIST_RESULTS, sql_int(ladder->root_id),
                             sql_int(ladder->id), sql_id(filter->bot_id), sql_id(filter->rival_id),
                             sql_id(filter->key_id), sql_id(page.after), sql_int(page.limit),
                             sql_int(LEAD_PER_POINT)));
}
