#include "tournaments/advance.h"

#include <stdlib.h>

#include "base/memory.h"
#include "db/sql.h"
#include "matches/matches.h"
#include "matches/orders.h"
#include "rating/fixture.h"
#include "tournaments/advance.sql.h"
#include "tournaments/seeding.h"

/* A bout's match that fails is queued again, later each time, until the organiser steps in. */
enum { RETRY_STEP_S = 30, LONGEST_RETRY_S = 3600 };

/* A broken reference bot must not keep the tournament from ending. */
enum { MOST_FAILURES_OF_A_GRADE = 2 };

typedef LIST(fixture) fixture_list;

/* From match to match, the bots move on by one seat. */
static void list_lacking(const draw *loaded, size_t index, fixture_list *lacking) {
    const bout *own = &loaded->tree.bouts.items[index];
    const bout_matches *matches = &loaded->matches[index];
    int delay_s = matches->failed * RETRY_STEP_S;
    int64_t bot_ids[MAX_SEATS];
    for (int number = own->matches_played + matches->in_hand;
         own->state == BOUT_PLAYING && number < loaded->tree.shape.matches_per_bout; number++) {
        fixture match = {.entrant_count = draw_bots_of(loaded, index, bot_ids),
                         .seed = match_secret_seed(),
                         .step = (int)index + 1,
                         .meeting = matches->meeting,
                         .delay_s = delay_s < LONGEST_RETRY_S ? delay_s : LONGEST_RETRY_S};
        for (int i = 0; i < match.entrant_count; i++) {
            match.bot_ids[i] = bot_ids[(i + number) % match.entrant_count];
        }
        LIST_ADD(lacking, match);
    }
}

/*
 * While results are secret, a second final that is not needed is played all the same, and counts
 * for nothing. Otherwise the numbers of later matches would tell how the first final went.
 */
static void list_decoys(const draw *loaded, fixture_list *lacking) {
    size_t count = loaded->tree.bouts.count;
    if (loaded->tree.shape.format != FORMAT_DOUBLE_ELIMINATION ||
        loaded->tree.bouts.items[count - 1].state != BOUT_BYE) {
        return;
    }
    int wanted = loaded->tree.shape.matches_per_bout;
    for (size_t i = 0; i < loaded->sheet.matches.count; i++) {
        wanted -= (size_t)loaded->sheet.matches.items[i].step == count;
    }
    for (; wanted > 0; wanted--) {
        fixture match = {.seed = match_secret_seed(), .step = (int)count};
        match.entrant_count = draw_bots_of(loaded, count - 2, match.bot_ids);
        LIST_ADD(lacking, match);
    }
}

static bool list_lacking_grades(database *transaction, const tournament_record *tournament,
                                fixture_list *lacking, bool *is_graded, failure *why) {
    sql_rows *rows =
        SQL(transaction, why, SQL_LIST_LACKING_GRADES, sql_int(tournament->id),
            sql_int(tournament->shape.matches_per_bout), sql_int(MOST_FAILURES_OF_A_GRADE));
    *is_graded = sql_count(rows) == 0;
    for (sql_row row = {rows, 0}; row.index < sql_count(rows); row.index++) {
        for (int64_t i = 0; i < row_int64(row, "lacking"); i++) {
            LIST_ADD(lacking, (fixture){.entrant_count = 2,
                                        .bot_ids = {row_int64(row, "bot_id"),
                                                    row_int64(row, "reference_id")},
                                        .seed = match_secret_seed()});
        }
    }
    return sql_done(rows);
}

static bool cancel_needless(database *transaction, const draw *loaded, failure *why) {
    bool good = true;
    for (size_t i = 0; good && i < loaded->sheet.matches.count; i++) {
        const match_scores *match = &loaded->sheet.matches.items[i];
        good = loaded->is_used[i] || match->meeting == 0 || match_state_has_ended(match->state) ||
               matches_cancel(transaction, &(match_selection){.id = match->id}, why);
    }
    return good;
}

bool tournament_show_matches(database *transaction, const tournament_record *tournament,
                             const draw *loaded, int bout_count, failure *why) {
    json_t *ids = json_array();
    for (size_t i = 0; i < (size_t)bout_count && i < loaded->tree.bouts.count; i++) {
        json_array_extend(ids, loaded->matches[i].match_ids);
    }
    return sql_done(
        SQL(transaction, why, SQL_SHOW_MATCHES, sql_int(tournament->id), sql_json(ids)));
}

static int64_t winner_of(const draw *loaded) {
    placing table[BRACKET_MAX_ENTRANTS];
    bracket_place(&loaded->tree, table);
    return loaded->bot_ids[table[0].entrant];
}

static bool go_on(database *transaction, const tournament_record *tournament, const draw *loaded,
                  failure *why) {
    fixture_list lacking = {0};
    for (size_t index = 0; index < loaded->tree.bouts.count; index++) {
        list_lacking(loaded, index, &lacking);
    }
    if (tournament->revealed_bouts != ALL_BOUTS) {
        list_decoys(loaded, &lacking);
    }
    bool is_graded = false;
    match_order order = {.settings = tournament->terms.settings, .tournament_id = tournament->id};
    bool good = cancel_needless(transaction, loaded, why) &&
                list_lacking_grades(transaction, tournament, &lacking, &is_graded, why);
    if (good && lacking.count > 0) {
        good = matches_add(transaction, &order, lacking.items, lacking.count, NULL, why) &&
               tournament_note_progress(transaction, tournament, 0, why);
    } else if (good && is_graded && bracket_is_over(&loaded->tree)) {
        good = tournament_note_progress(transaction, tournament, winner_of(loaded), why);
    }
    free(lacking.items);
    /* After a correction, a bout that was revealed may come to have matches that were not. */
    return good &&
           (tournament->is_live || tournament_show_matches(transaction, tournament, loaded,
                                                           tournament->revealed_bouts, why));
}

/* No bout is played while a trial may yet change who plays. */
static bool advance(database *transaction, const tournament_record *tournament, failure *why) {
    bool awaits_trial = false;
    if (!sql_take_any(SQL(transaction, why, SQL_HAS_FALLBACK, sql_int(tournament->id)),
                      &awaits_trial) ||
        awaits_trial) {
        return awaits_trial;
    }
    draw loaded;
    bool good = draw_load(transaction, tournament, ALL_BOUTS, &loaded, why) &&
                go_on(transaction, tournament, &loaded, why);
    draw_free(&loaded);
    return good;
}

bool tournament_reconsider(database *transaction, tournament_record *tournament, failure *why) {
    tournament->state = TOURNAMENT_RUNNING;
    return tournament_note_progress(transaction, tournament, 0, why) &&
           advance(transaction, tournament, why) && tournament_touch(transaction, tournament, why);
}

/* Where it named no rules, it takes those that its bots were written for. */
static bool mark_as_running(database *transaction, tournament_record *tournament, failure *why) {
    bool has_native = false;
    bool good = sql_take_any(SQL(transaction, why, SQL_FIND_NATIVE_BOT, sql_int(tournament->id)),
                             &has_native);
    match_settle_rules(&tournament->terms.settings, !has_native);
    tournament->state = TOURNAMENT_RUNNING;
    return good && tournament_change(transaction, tournament->id,
                                     json_pack("{ss so}", "state", "running", "contest",
                                               competition_rules_json(&tournament->terms)),
                                     why);
}

bool tournament_start(database *transaction, tournament_record *tournament, failure *why) {
    json_t *entries = tournament_apply_trials(transaction, tournament, why)
                          ? tournament_list_entries(transaction, tournament, why)
                          : NULL;
    bool good = entries != NULL &&
                (json_array_size(entries) >= 2 ||
                 FAIL(why, FAILURE_CONFLICT, "%s needs at least 2 entries", tournament->slug)) &&
                tournament_seed(transaction, tournament, entries, why) &&
                mark_as_running(transaction, tournament, why) &&
                advance(transaction, tournament, why);
    json_decref(entries);
    return good;
}

bool tournament_cancel(database *transaction, const tournament_record *tournament,
                       const char *reason, failure *why) {
    return tournament_change(
               transaction, tournament->id,
               json_pack("{ss ss sn}", "state", "cancelled", "cancel_reason", reason, "winner_id"),
               why) &&
           matches_cancel(transaction, &(match_selection){.tournament_id = tournament->id}, why);
}

static bool advance_locked(database *transaction, tournament_record *tournament, failure *why) {
    if (tournament->state == TOURNAMENT_ENTERING && tournament->is_past_deadline) {
        return tournament_start(transaction, tournament, why) ||
               (why->kind == FAILURE_CONFLICT &&
                tournament_cancel(transaction, tournament,
                                  "It had fewer than two entries at its deadline.", why));
    }
    return tournament_apply_trials(transaction, tournament, why) &&
           (tournament->state != TOURNAMENT_RUNNING || advance(transaction, tournament, why));
}

/* Starts it, advances it or ends it, as is due. It may have been deleted meanwhile. */
static bool do_what_is_due(database *db, const json_t *slug, failure *why) {
    database *transaction = db_begin(db, why);
    tournament_record tournament;
    bool good =
        transaction != NULL &&
        tournament_lock(transaction, &FIRST_ADMIN, json_string_value(slug), &tournament, why) &&
        advance_locked(transaction, &tournament, why);
    return db_end(transaction, good, why) || why->kind == FAILURE_NOT_FOUND;
}

const scheduled_task TOURNAMENT_TASK = {"advance a tournament", "tournament", SQL_LIST_LIVE,
                                        do_what_is_due, NULL};
