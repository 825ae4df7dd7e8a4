#include "tournaments/seeding.h"

#include <stdlib.h>

#include "base/text.h"
#include "db/sql.h"
#include "ladders/ladder_copy.h"
#include "ladders/ladders.h"
#include "rating/standings.h"
#include "tournaments/seeding.sql.h"

/*
 * In the order of what counts: an admin's wish, then the tournament's method, then who came first.
 */
typedef struct {
    int64_t keys[3];
    int64_t bot_id;
} seeding_keys;

static int compare_seeding_keys(const void *left, const void *right) {
    const seeding_keys *a = left;
    const seeding_keys *b = right;
    size_t key = 0;
    while (key + 1 < COUNT_OF(a->keys) && a->keys[key] == b->keys[key]) {
        key++;
    }
    return a->keys[key] < b->keys[key] ? -1 : a->keys[key] > b->keys[key];
}

/* By name, so that a version made for the tournament has the rank of the one on the ladder. */
static int64_t rank_of(const standings *table, const char *name) {
    for (size_t place = 0; table != NULL && place < table->rated_count; place++) {
        if (text_equal(table->by_index[table->order[place]].who->name, name)) {
            return (int64_t)place;
        }
    }
    return INT64_MAX;
}

static json_t *order_entries(const json_t *entries, seeding_kind seeding, const standings *table) {
    size_t count = json_array_size(entries);
    seeding_keys *order = memory_new(count, sizeof *order);
    for (size_t i = 0; i < count; i++) {
        const json_t *entry = json_array_get(entries, i);
        int64_t wish = json_integer_at(entry, "seed");
        int64_t merit = seeding == SEEDING_RANDOM ? match_secret_seed()
                                                  : rank_of(table, json_text_at(entry, "name"));
        order[i] = (seeding_keys){{wish == 0 ? INT64_MAX : wish, merit, (int64_t)i},
                                  json_integer_at(entry, "bot_id")};
    }
    qsort(order, count, sizeof *order, compare_seeding_keys);
    json_t *bot_ids = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(bot_ids, json_integer(order[i].bot_id));
    }
    free(order);
    return bot_ids;
}

bool tournament_seed(database *transaction, const tournament_record *tournament,
                     const json_t *entries, failure *why) {
    ladder_record ladder;
    ladder_copy *copy = NULL;
    if (tournament->ladder_id != 0) {
        bool found = ladder_get(transaction, NULL, tournament->ladder_id, &ladder, why);
        copy = found ? ladder_copy_open(transaction, &ladder, why) : NULL;
        if (copy == NULL) {
            return false;
        }
    }
    json_t *bot_ids = order_entries(entries, tournament->seeding,
                                    copy == NULL ? NULL : ladder_copy_standings(copy));
    ladder_copy_close(copy);
    return sql_done(
        SQL(transaction, why, SQL_SEED_TOURNAMENT, sql_int(tournament->id), sql_json(bot_ids)));
}
