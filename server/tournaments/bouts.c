#include "tournaments/bouts.h"

#include "http/lists.h"
#include "tournaments/advance.h"

/* ?up_to= hides more than the reveal does, for a screen that steps through at its own pace. */
static bool load_as_shown(http_request *req, draw *loaded) {
    tournament_record tournament;
    int64_t shown = ALL_BOUTS;
    *loaded = (draw){0};
    if (!tournament_requested(req, &tournament) ||
        !request_read_integer(req, "up_to", 0, ALL_BOUTS, &shown)) {
        return false;
    }
    if (!tournament.is_run_by_reader && tournament.revealed_bouts < shown) {
        shown = tournament.revealed_bouts;
    }
    return draw_load(req->db, &tournament, (int)shown, loaded, &req->why);
}

static json_t *read_bouts(http_request *req, db_page page) {
    draw loaded;
    json_t *rows = load_as_shown(req, &loaded) ? json_array() : NULL;
    for (size_t index = (size_t)page.after; rows != NULL && index < loaded.tree.bouts.count &&
                                            json_array_size(rows) < (size_t)page.limit;
         index++) {
        json_t *row = draw_bout_json(&loaded, index);
        json_object_set(row, "key", json_field(row, "bout"));
        json_array_append_new(rows, row);
    }
    draw_free(&loaded);
    return rows;
}

static bool handle_list_bouts(http_request *req) {
    return respond_list(req, read_bouts, NULL);
}

static bool handle_tournament_standings(http_request *req) {
    static const char *const COLUMNS[] = {
        "place",  "bot_id", "name",  "version", "seed",         "wins",         "draws",
        "losses", "points", "share", "owner",   "display_name", "disqualified", NULL};
    draw loaded;
    json_t *rows = load_as_shown(req, &loaded) ? draw_standings_json(&loaded) : NULL;
    draw_free(&loaded);
    return respond_whole_list(req, rows, COLUMNS);
}

static int past_byes(const bracket *tree, int count) {
    while ((size_t)count < tree->bouts.count && tree->bouts.items[count].state == BOUT_BYE) {
        count++;
    }
    return count;
}

static int end_of_round(const bracket *tree, int index) {
    const bout *first = &tree->bouts.items[index];
    while ((size_t)index < tree->bouts.count && tree->bouts.items[index].stage == first->stage &&
           tree->bouts.items[index].round == first->round) {
        index++;
    }
    return index;
}

/* Sets *count to the number of bouts that will then have been revealed. */
static bool read_reveal(json_t *body, const bracket *tree, int *count, failure *why) {
    static const char *const FIELDS[] = {"bout", "round", "all", NULL};
    int total = (int)tree->bouts.count;
    int next = past_byes(tree, *count);
    int wanted = next < total ? next + 1 : total;
    bool is_round = false;
    bool is_all = false;
    if (!json_check_fields(body, FIELDS, why) ||
        !json_read_range(body, "bout", 1, total, &wanted, why) ||
        !json_read_bool(body, "round", &is_round, why) ||
        !json_read_bool(body, "all", &is_all, why)) {
        return false;
    }
    wanted = is_round && next < total ? end_of_round(tree, next) : wanted;
    for (int index = next; !is_all && index < wanted && index < total; index++) {
        if (bout_is_open(&tree->bouts.items[index])) {
            return FAIL(why, FAILURE_CONFLICT, "bout %d has not been played yet", index + 1);
        }
    }
    *count = past_byes(tree, wanted > next ? wanted : next);
    *count = is_all || *count >= total ? ALL_BOUTS : *count;
    return true;
}

static bool reveal(http_request *req, const tournament_record *tournament) {
    draw loaded;
    int count = tournament->revealed_bouts;
    bool good = draw_load(req->db, tournament, ALL_BOUTS, &loaded, &req->why) &&
                (loaded.tree.bouts.count > 0 ||
                 FAIL(&req->why, FAILURE_CONFLICT, "%s has not started", tournament->slug)) &&
                read_reveal(req->json, &loaded.tree, &count, &req->why) &&
                tournament_show_matches(req->db, tournament, &loaded, count, &req->why) &&
                tournament_change(req->db, tournament->id,
                                  json_pack("{so?}", "revealed_bouts",
                                            count == ALL_BOUTS ? NULL : json_integer(count)),
                                  &req->why);
    draw_free(&loaded);
    return good;
}

static bool handle_reveal(http_request *req) {
    tournament_record tournament;
    return tournament_authorize(req, &tournament) &&
           (!tournament.is_live || FAIL(&req->why, FAILURE_CONFLICT,
                                        "%s shows each match as it is played", tournament.slug)) &&
           reveal(req, &tournament) && tournament_answer(req, MHD_HTTP_OK, tournament.slug);
}

// clang-format off
const route BOUT_ROUTES[] = {
    {"GET",  API_PREFIX "/tournaments/*/bouts",     handle_list_bouts,           ACTION_READ,
     .parameters = {"up_to", PAGE_PARAMETERS}},
    {"GET",  API_PREFIX "/tournaments/*/standings", handle_tournament_standings, ACTION_READ,
     .parameters = {"up_to", TABLE_PARAMETERS}},
    {"POST", API_PREFIX "/tournaments/*/reveal",    handle_reveal,      ACTION_RUN_TOURNAMENT,
     .body = BODY_OPTIONS},
    {0},
};
// clang-format on
