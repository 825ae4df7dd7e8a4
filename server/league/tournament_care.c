#include "league/tournament_care.h"

#include <stdlib.h>

#include "base/text.h"
#include "league/draw.h"

/* A match that fails is queued again, later each time, until it is played or an admin steps in. */
enum { RETRY_STEP_S = 30, LONGEST_RETRY_S = 3600 };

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

static bool queue_bouts(store *transaction, const tournament_record *tournament, const draw *loaded,
                        failure *why) {
    fixture_list lacking = {0};
    for (size_t index = 0; index < loaded->tree.bouts.count; index++) {
        list_lacking(loaded, index, &lacking);
    }
    match_order order = {.settings = tournament->terms.settings, .tournament_id = tournament->id};
    bool good = lacking.count == 0 ||
                (store_add_matches(transaction, &order, lacking.items, lacking.count, NULL, why) &&
                 store_change_tournament(transaction, tournament->id, json_object(), why));
    free(lacking.items);
    return good;
}

static bool crown(store *transaction, const tournament_record *tournament, const draw *loaded,
                  failure *why) {
    placing *table = memory_new((size_t)loaded->tree.entrant_count, sizeof *table);
    bracket_place(&loaded->tree, table);
    json_int_t winner_id = draw_bot_id(loaded, table[0].entrant);
    free(table);
    return store_change_tournament(
        transaction, tournament->id,
        json_pack("{ss sI}", "state", "finished", "winner_id", winner_id), why);
}

static bool advance(store *transaction, const tournament_record *tournament, failure *why) {
    /* No bout is played while a trial may yet change who plays. */
    bool awaits_trial = false;
    if (!store_has_fallback(transaction, tournament, &awaits_trial, why) || awaits_trial) {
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

/* In the order of what counts: an admin's wish, then the tournament's method, then who came first.
 */
typedef struct {
    int64_t keys[3];
    int64_t bot_id;
} claim_to_seed;

static int compare_claims(const void *left, const void *right) {
    const claim_to_seed *a = left;
    const claim_to_seed *b = right;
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
    claim_to_seed *claims = memory_new(count, sizeof *claims);
    for (size_t i = 0; i < count; i++) {
        const json_t *entry = json_array_get(entries, i);
        int64_t wish = json_integer_at(entry, "seed");
        int64_t merit = seeding == SEEDING_RANDOM ? match_secret_seed()
                                                  : rank_of(table, json_text_at(entry, "name"));
        claims[i] = (claim_to_seed){{wish == 0 ? INT64_MAX : wish, merit, (int64_t)i},
                                    json_integer_at(entry, "bot_id")};
    }
    qsort(claims, count, sizeof *claims, compare_claims);
    json_t *bot_ids = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(bot_ids, json_integer(claims[i].bot_id));
    }
    free(claims);
    return bot_ids;
}

static bool seed(store *transaction, ladder_views *views, const tournament_record *tournament,
                 const json_t *entries, failure *why) {
    ladder_record ladder;
    ladder_view *view = NULL;
    if (tournament->ladder_id != 0) {
        bool found = store_get_ladder(transaction, NULL, tournament->ladder_id, &ladder, why);
        view = found ? view_open(views, transaction, &ladder, why) : NULL;
        if (view == NULL) {
            return false;
        }
    }
    json_t *bot_ids =
        order_entries(entries, tournament->seeding, view == NULL ? NULL : view_standings(view));
    view_close(view);
    return store_seed_tournament(transaction, tournament, bot_ids, why);
}

bool tournament_start(store *transaction, ladder_views *views, tournament_record *tournament,
                      failure *why) {
    json_t *entries = store_apply_tournament_trials(transaction, tournament, why)
                          ? store_list_tournament_entries(transaction, tournament, why)
                          : NULL;
    tournament->state = TOURNAMENT_RUNNING;
    bool good = entries != NULL &&
                (json_array_size(entries) >= 2 ||
                 FAIL(why, FAILURE_CONFLICT, "%s needs at least 2 entries", tournament->slug)) &&
                seed(transaction, views, tournament, entries, why) &&
                store_settle_tournament_rules(transaction, tournament, why) &&
                store_change_tournament(transaction, tournament->id,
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

bool tournament_award(store *transaction, const tournament_record *tournament, int64_t bout_number,
                      int64_t winner_id, failure *why) {
    draw loaded;
    match_selection unplayed = {.tournament_id = tournament->id, .step = (int)bout_number};
    bool good = draw_load(transaction, tournament, &loaded, why) &&
                check_award(&loaded, bout_number, winner_id, why) &&
                store_add_walkover(transaction, tournament, unplayed.step, winner_id, why) &&
                store_cancel_matches(transaction, &unplayed, why) &&
                advance(transaction, tournament, why);
    draw_free(&loaded);
    return good;
}

bool tournament_cancel(store *transaction, const tournament_record *tournament, failure *why) {
    return store_change_tournament(transaction, tournament->id,
                                   json_pack("{ss}", "state", "cancelled"), why) &&
           store_cancel_matches(transaction, &(match_selection){.tournament_id = tournament->id},
                                why);
}

static bool tend_locked(store *transaction, ladder_views *views, tournament_record *tournament,
                        failure *why) {
    if (tournament->state == TOURNAMENT_ENTERING && tournament->is_past_deadline) {
        return tournament_start(transaction, views, tournament, why) ||
               (why->kind == FAILURE_CONFLICT && tournament_cancel(transaction, tournament, why));
    }
    return store_apply_tournament_trials(transaction, tournament, why) &&
           (tournament->state != TOURNAMENT_RUNNING || advance(transaction, tournament, why));
}

bool tournament_tend(store *db, ladder_views *views, const char *slug, failure *why) {
    store *transaction = store_begin(db, why);
    tournament_record tournament;
    return store_end(transaction,
                     transaction != NULL &&
                         store_get_tournament(transaction, slug, &tournament, why) &&
                         tend_locked(transaction, views, &tournament, why),
                     why);
}
