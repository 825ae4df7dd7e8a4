#include "tournaments/advance.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "db/sql.h"
#include "ladders/ladder_copy.h"
#include "ladders/ladders.h"
#include "matches/matches.h"
#include "matches/orders.h"
#include "play/competition_rules.h"
#include "play/settings.h"
#include "rating/bracket.h"
#include "rating/fixture.h"
#include "rating/standings.h"
#include "tournaments/advance.sql.h"
#include "tournaments/draw.h"

/* A match that fails is queued again, later each time, until it is played or an admin steps in. */
enum { RETRY_STEP_S = 30, LONGEST_RETRY_S = 3600 };

/* Whether an entry may yet give way to the version that it replaced. */
static bool tournament_has_fallback(database *db, const tournament_record *tournament, bool *has,
                                    failure *why) {
    return sql_take_any(SQL(db, why, SQL_HAS_FALLBACK, sql_int(tournament->id)), has);
}

/* Releases `bot_ids`, which lists every entry, the top seed first. */
static bool seed_tournament(database *transaction, const tournament_record *tournament,
                            json_t *bot_ids, failure *why) {
    return sql_done(
        SQL(transaction, why, SQL_SEED_TOURNAMENT, sql_int(tournament->id), sql_json(bot_ids)));
}

/* Where it named none, gives it the rules that its entries were written for. */
static bool settle_tournament_rules(database *transaction, tournament_record *tournament,
                                    failure *why) {
    bool has_others = false;
    if (!sql_take_any(SQL(transaction, why, SQL_FIND_NATIVE_ENTRY, sql_int(tournament->id)),
                      &has_others)) {
        return false;
    }
    match_settle_rules(&tournament->terms.settings, !has_others);
    return sql_done(SQL(transaction, why, SQL_SET_RULES, sql_int(tournament->id),
                        sql_json(competition_rules_json(&tournament->terms))));
}

typedef LIST(fixture) fixture_list;

static void list_lacking(const draw *loaded, size_t index, fixture_list *lacking) {
    const bout *own = &loaded->tree.bouts.items[index];
    int delay_s = loaded->matches[index].failed * RETRY_STEP_S;
    for (int number = own->matches_played + loaded->matches[index].in_hand;
         own->state == BOUT_PLAYING && number < loaded->tree.matches_per_bout; number++) {
        LIST_ADD(lacking,
                 (fixture){.entrant_count = 2,
                           .bot_ids = {draw_bot_id(loaded, own->sides[number % 2]),
                                       draw_bot_id(loaded, own->sides[1 - number % 2])},
                           .seed = match_secret_seed(),
                           .step = (int)index + 1,
                           .delay_s = delay_s < LONGEST_RETRY_S ? delay_s : LONGEST_RETRY_S});
    }
}

static bool queue_bouts(database *transaction, const tournament_record *tournament,
                        const draw *loaded, failure *why) {
    fixture_list lacking = {0};
    for (size_t index = 0; index < loaded->tree.bouts.count; index++) {
        list_lacking(loaded, index, &lacking);
    }
    match_order order = {.settings = tournament->terms.settings, .tournament_id = tournament->id};
    bool good = lacking.count == 0 ||
                (matches_add(transaction, &order, lacking.items, lacking.count, NULL, why) &&
                 tournament_touch(transaction, tournament, why));
    free(lacking.items);
    return good;
}

static bool crown(database *transaction, const tournament_record *tournament, const draw *loaded,
                  failure *why) {
    placing *table = memory_new((size_t)loaded->tree.entrant_count, sizeof *table);
    bracket_place(&loaded->tree, table);
    json_int_t winner_id = draw_bot_id(loaded, table[0].entrant);
    free(table);
    return tournament_change(transaction, tournament->id,
                             json_pack("{ss sI}", "state", "finished", "winner_id", winner_id),
                             why);
}

static bool advance(database *transaction, const tournament_record *tournament, failure *why) {
    /* No bout is played while a trial may yet change who plays. */
    bool awaits_trial = false;
    if (!tournament_has_fallback(transaction, tournament, &awaits_trial, why) || awaits_trial) {
        return awaits_trial;
    }
    draw loaded;
    bool good =
        draw_load(transaction, tournament, &loaded, why) &&
        (bracket_is_over(&loaded.tree) ? crown(transaction, tournament, &loaded, why)
                                       : queue_bouts(transaction, tournament, &loaded, why));
    draw_free(&loaded);
    return good;
}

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

static bool seed(database *transaction, const tournament_record *tournament, const json_t *entries,
                 failure *why) {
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
    return seed_tournament(transaction, tournament, bot_ids, why);
}

bool tournament_start(database *transaction, tournament_record *tournament, failure *why) {
    json_t *entries = tournament_apply_trials(transaction, tournament, why)
                          ? tournament_list_entries(transaction, tournament, why)
                          : NULL;
    tournament->state = TOURNAMENT_RUNNING;
    bool good = entries != NULL &&
                (json_array_size(entries) >= 2 ||
                 FAIL(why, FAILURE_CONFLICT, "%s needs at least 2 entries", tournament->slug)) &&
                seed(transaction, tournament, entries, why) &&
                settle_tournament_rules(transaction, tournament, why) &&
                tournament_change(transaction, tournament->id,
                                  json_pack("{ss}", "state", "running"), why) &&
                advance(transaction, tournament, why);
    json_decref(entries);
    return good;
}

static bool check_award(const draw *loaded, int64_t number, int64_t winner_id, failure *why) {
    if (number < 1 || (size_t)number > loaded->tree.bouts.count) {
        return FAIL(why, FAILURE_NOT_FOUND, "there is no bout %lld", (long long)number);
    }
    const bout *own = &loaded->tree.bouts.items[number - 1];
    if (own->state != BOUT_PLAYING) {
        return FAIL(why, FAILURE_CONFLICT, "bout %lld is not being played", (long long)number);
    }
    return draw_bot_id(loaded, own->sides[0]) == winner_id ||
           draw_bot_id(loaded, own->sides[1]) == winner_id ||
           FAIL(why, FAILURE_INVALID, "winner_id must be one of the two bots in bout %lld",
                (long long)number);
}

bool tournament_award(database *transaction, const tournament_record *tournament,
                      int64_t bout_number, int64_t winner_id, failure *why) {
    draw loaded;
    match_selection unplayed = {.tournament_id = tournament->id, .step = (int)bout_number};
    bool good = draw_load(transaction, tournament, &loaded, why) &&
                check_award(&loaded, bout_number, winner_id, why) &&
                sql_done(SQL(transaction, why, SQL_ADD_WALKOVER, sql_int(tournament->id),
                             sql_int(unplayed.step), sql_int(winner_id))) &&
                tournament_touch(transaction, tournament, why) &&
                matches_cancel(transaction, &unplayed, why) &&
                advance(transaction, tournament, why);
    draw_free(&loaded);
    return good;
}

bool tournament_cancel(database *transaction, const tournament_record *tournament, failure *why) {
    return tournament_change(transaction, tournament->id, json_pack("{ss}", "state", "cancelled"),
                             why) &&
           matches_cancel(transaction, &(match_selection){.tournament_id = tournament->id}, why);
}

static bool advance_locked(database *transaction, tournament_record *tournament, failure *why) {
    if (tournament->state == TOURNAMENT_ENTERING && tournament->is_past_deadline) {
        return tournament_start(transaction, tournament, why) ||
               (why->kind == FAILURE_CONFLICT && tournament_cancel(transaction, tournament, why));
    }
    return tournament_apply_trials(transaction, tournament, why) &&
           (tournament->state != TOURNAMENT_RUNNING || advance(transaction, tournament, why));
}

/* Starts it, advances it or ends it, as is due. */
static bool do_what_is_due(database *db, const json_t *slug, failure *why) {
    database *transaction = db_begin(db, why);
    tournament_record tournament;
    bool good = transaction != NULL &&
                tournament_lock(transaction, json_string_value(slug), &tournament, why) &&
                advance_locked(transaction, &tournament, why);
    return db_end(transaction, good, why);
}

const scheduled_task TOURNAMENT_TASK = {"advance a tournament", "tournament", SQL_LIST_LIVE,
                                        do_what_is_due, NULL};
