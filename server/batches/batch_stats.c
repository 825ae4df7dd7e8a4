#include "batches/batch_stats.h"

#include <stdlib.h>

#include "batches/batches.h"
#include "batches/comparisons.h"
#include "http/lists.h"
#include "http/work_queue.h"
#include "matches/scores.h"
#include "matches/stats.h"
#include "rating/comparison.h"
#include "recording/stats.h"

/* One bot's, in its matches with one opponent; or with an `opponent_id` of 0, in all. */
typedef struct {
    int64_t bot_id, opponent_id;
    int64_t matches;
    stats_sum own, against;
} meeting_stats;

typedef LIST(meeting_stats) meeting_table;

static meeting_stats *meeting_of(meeting_table *table, int64_t bot_id, int64_t opponent_id) {
    for (meeting_stats *each = table->items; each != LIST_END(table); each++) {
        if (each->bot_id == bot_id && each->opponent_id == opponent_id) {
            return each;
        }
    }
    LIST_ADD(table, (meeting_stats){.bot_id = bot_id, .opponent_id = opponent_id});
    return &table->items[table->count - 1];
}

/* It adds to `against` the entrants that are this opponent, or with 0, all but the first. */
static void add_match(meeting_stats *sum, const match_scores *match, const json_t *seats) {
    sum->matches++;
    for (int i = 0; i < match->entrant_count; i++) {
        stats_sum more = stats_of_entrant(seats, i);
        if (i == 0 || sum->opponent_id == 0 || sum->opponent_id == match->sides[i].bot_id) {
            stats_add(i == 0 ? &sum->own : &sum->against, &more);
        }
    }
}

/* 0 if it has none. */
static int place_of_opponent(const match_scores *match, int64_t bot_id) {
    int place = 1;
    while (place < match->entrant_count && match->sides[place].bot_id != bot_id) {
        place++;
    }
    return place % match->entrant_count;
}

static bool tabulate(http_request *req, const match_scores *match, meeting_table *table) {
    json_t *seats = match_stats_sums(req->db, match->id, &req->why);
    for (int i = 0; json_is_array(seats) && i < match->entrant_count; i++) {
        int64_t opponent_id = i == 0 ? 0 : match->sides[i].bot_id;
        if (place_of_opponent(match, opponent_id) == i) {
            add_match(meeting_of(table, match->sides[0].bot_id, opponent_id), match, seats);
        }
    }
    bool good = seats != NULL;
    json_decref(seats);
    return good &&
           (!request_is_abandoned(req) || FAIL_AS(&req->why, CODE_BUSY, "it was abandoned"));
}

static json_t *add_meeting_json(json_t *row, const meeting_stats *sum) {
    json_object_update_new(row,
                           json_pack("{sI so so}", "matches", (json_int_t)sum->matches, "stats",
                                     stats_add_json(json_object(), &sum->own), "opponent_stats",
                                     stats_add_json(json_object(), &sum->against)));
    return row;
}

static json_t *opponents_json(const meeting_table *table, int64_t bot_id, const json_t *names) {
    json_t *rows = json_array();
    for (const meeting_stats *each = table->items; each != LIST_END(table); each++) {
        if (each->bot_id == bot_id && each->opponent_id != 0) {
            json_array_append_new(rows,
                                  add_meeting_json(identity_of(names, each->opponent_id), each));
        }
    }
    return rows;
}

static json_t *sum_batch(http_request *req, const score_sheet *sheet, const json_t *names) {
    meeting_table table = {0};
    bool good = true;
    for (const match_scores *match = sheet->matches.items;
         good && match != LIST_END(&sheet->matches); match++) {
        good = match->state != MATCH_FINISHED || tabulate(req, match, &table);
    }
    json_t *rows = good ? json_array() : NULL;
    for (const meeting_stats *each = table.items; good && each != LIST_END(&table); each++) {
        if (each->opponent_id == 0) {
            json_t *row = add_meeting_json(identity_of(names, each->bot_id), each);
            json_object_set_new(row, "opponents", opponents_json(&table, each->bot_id, names));
            json_array_append_new(rows, row);
        }
    }
    free(table.items);
    return rows;
}

static bool handle_batch_stats(http_request *req) {
    batch_record batch;
    score_sheet sheet = {0};
    json_t *names = batch_get(req->db, &req->who, req->ids[0], &batch, &req->why) &&
                            score_sheet_read(req->db, &(match_selection){.batch_id = batch.id},
                                             &sheet, &req->why)
                        ? batch_name_bots(req->db, batch.id, &req->why)
                        : NULL;
    json_t *rows = names == NULL ? NULL : sum_batch(req, &sheet, names);
    json_decref(names);
    score_sheet_free(&sheet);
    batch_record_free(&batch);
    return respond_whole_list(req, rows, NULL);
}

typedef struct {
    const match_scores *matches; /* the candidate's, and then the baseline's */
    double shares[2];
} played_pair;

typedef LIST(played_pair) pair_list;

static double share_against(const match_scores *match, int64_t opponent_id) {
    pairing sum = {0};
    for (int i = 1; i < match->entrant_count; i++) {
        if (opponent_id == 0 || match->sides[i].bot_id == opponent_id) {
            pairing_add(&sum, match->sides[0], match->sides[i]);
        }
    }
    return pairing_share(&sum);
}

static int compare_pairs(const void *left, const void *right) {
    const played_pair *a = left;
    const played_pair *b = right;
    double order = (a->shares[0] - a->shares[1]) - (b->shares[0] - b->shares[1]);
    return order != 0 ? (order > 0) - (order < 0) : a->matches->step - b->matches->step;
}

static pair_list list_pairs(const score_sheet *sheet, int64_t opponent_id) {
    pair_list pairs = {0};
    for (size_t i = 0; i + 1 < sheet->matches.count; i += 2) {
        const match_scores *two = &sheet->matches.items[i];
        if (two[0].state == MATCH_FINISHED && two[1].state == MATCH_FINISHED &&
            (opponent_id == 0 || place_of_opponent(two, opponent_id) > 0)) {
            LIST_ADD(&pairs, (played_pair){two,
                                           {share_against(&two[0], opponent_id),
                                            share_against(&two[1], opponent_id)}});
        }
    }
    if (pairs.count > 0) {
        qsort(pairs.items, pairs.count, sizeof *pairs.items, compare_pairs);
    }
    return pairs;
}

static json_t *side_json(http_request *req, const played_pair *pair, int side,
                         int64_t opponent_id) {
    const match_scores *match = &pair->matches[side];
    json_t *seats = match_stats_sums(req->db, match->id, &req->why);
    if (seats == NULL) {
        return NULL;
    }
    json_t *row = json_pack("{sI so sn sn}", "match_id", (json_int_t)match->id, "aps",
                            json_measure(pair->shares[side]), "stats", "opponent_stats");
    if (json_is_array(seats)) {
        meeting_stats sum = {.opponent_id = opponent_id};
        add_match(&sum, match, seats);
        json_object_del(add_meeting_json(row, &sum), "matches");
    }
    json_decref(seats);
    return row;
}

static json_t *read_pairs(http_request *req, db_page page) {
    int64_t opponent_id = 0;
    score_sheet sheet = {0};
    bool good =
        request_read_integer(req, "opponent", 1, INT64_MAX, &opponent_id) &&
        score_sheet_read(req->db, &(match_selection){.batch_id = req->ids[0]}, &sheet, &req->why);
    pair_list pairs = list_pairs(&sheet, opponent_id);
    json_t *rows = json_array();
    for (size_t i = (size_t)page.after;
         good && i < pairs.count && json_array_size(rows) < (size_t)page.limit; i++) {
        const played_pair *pair = &pairs.items[i];
        json_t *row = json_pack(
            "{sI si so so so}", "key", (json_int_t)i + 1, "pair", pair->matches->step, "difference",
            json_measure(pair->shares[0] - pair->shares[1]), "candidate",
            side_json(req, pair, 0, opponent_id), "baseline", side_json(req, pair, 1, opponent_id));
        good = json_array_append_new(rows, row) == 0;
    }
    free(pairs.items);
    score_sheet_free(&sheet);
    if (!good) {
        json_decref(rows);
    }
    return good ? rows : NULL;
}

static bool handle_list_pairs(http_request *req) {
    batch_record batch;
    bool is_there = comparison_get(req, &batch);
    batch_record_free(&batch);
    return is_there && respond_list(req, read_pairs, NULL);
}

// clang-format off
const route BATCH_STATS_ROUTES[] = {
    {"GET", API_PREFIX "/batches/#/stats",     handle_batch_stats, ACTION_USE_ACCOUNT,
     .parameters = {PAGE_PARAMETERS}, .cost = COST_EXPORT},
    {"GET", API_PREFIX "/comparisons/#/pairs", handle_list_pairs,  ACTION_USE_ACCOUNT,
     .parameters = {"opponent", PAGE_PARAMETERS}, .cost = COST_BATCH},
    {0},
};
// clang-format on
