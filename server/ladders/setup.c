#include "ladders/setup.h"

#include "base/text.h"
#include "db/sql.h"
#include "http/lists.h"
#include "ladders/setup.sql.h"
#include "matches/matches.h"
#include "play/settings.h"
#include "play/settings_json.h"
#include "replays/playback_request.h"

#define ROOT_FIELDS                                                                                \
    "target_battles", "target_ci", "paused", "open", "shares_files", "min_client", "memory"

bool ladder_add(database *transaction, const char *slug, const competition_rules *terms,
                int64_t parent_id, int64_t *id, failure *why) {
    /* With no bots to go by, it starts with the rules that seat any bot. */
    competition_rules initial = *terms;
    match_settle_rules(&initial.settings, false);
    sql_rows *rows =
        SQL(transaction, why, SQL_ADD_LADDER, sql_text(slug),
            sql_json(competition_rules_json(&initial)), sql_id(parent_id),
            sql_int(terms->code_size_limit), sql_bool(terms->settings.rules == RULES_UNNAMED));
    return sql_take_int(rows, "id", id) &&
           (*id != 0 || FAIL(why, FAILURE_CONFLICT, "there is a ladder \"%s\" already", slug));
}

bool ladder_change(database *db, int64_t id, json_t *changes, failure *why) {
    return sql_done(SQL(db, why, SQL_CHANGE_LADDER, sql_int(id), sql_json(json_incref(changes))));
}

json_t *ladder_list_slugs(database *db, failure *why) {
    return sql_take_column(sql_query(db, SQL_LIST_SLUGS, NULL, 0, why));
}

static json_t *list_ladders(http_request *req, const char *slug, int64_t bot_id, db_page page) {
    return sql_take_list(SQL(req->db, &req->why, SQL_LIST_LADDERS, sql_text(slug), sql_id(bot_id),
                             sql_int(page.after), sql_int(page.limit)));
}

bool ladder_respond(http_request *req, int status, const char *slug) {
    return respond_json(req, status,
                        list_first(req, list_ladders(req, slug, 0, ONE_ITEM), "ladder"));
}

static bool handle_list_presets(http_request *req) {
    json_t *rows = json_array();
    for (const preset *each = PRESETS; each->name != NULL; each++) {
        competition_rules terms = preset_rules(each);
        json_t *row =
            json_pack("{ss ss? si sb}", "name", each->name, "parent", each->parent,
                      "target_battles", each->target_battles, "memory", preset_has_memory(each));
        json_object_update_new(row, competition_rules_json(&terms));
        json_array_append_new(rows, row);
    }
    return respond_whole_list(req, rows, NULL);
}

bool competition_check_wording(const json_t *body, failure *why) {
    const char *text = NULL;
    return json_read_short_text(body, "title", 200, &text, why) &&
           json_read_short_text(body, "description", 10000, &text, why);
}

static const char *first_given(const json_t *body, const char *const *fields) {
    while (*fields != NULL && json_field(body, *fields) == NULL) {
        fields++;
    }
    return *fields;
}

static bool refuse_for_class(const json_t *body, const char *const *fields, failure *why) {
    const char *given = first_given(body, fields);
    return given == NULL ||
           FAIL(why, FAILURE_INVALID, "a weight class takes %s from its parent", given);
}

static bool check_min_client(const json_t *body, failure *why) {
    const char *text = NULL;
    return json_read_text(body, "min_client", &text, why) &&
           (text == NULL || release_is_plain(text) ||
            FAIL(why, FAILURE_INVALID,
                 "min_client must be a Robocode release such as 1.10.3, not \"%.80s\"", text));
}

/* Applies the fields that can be changed at any time. */
static bool apply_changes(http_request *req, int64_t id, bool is_class, int target_battles,
                          bool has_memory) {
    static const char *const OF_ROOT[] = {ROOT_FIELDS, NULL};
    const json_t *body = req->json;
    double ci = 1;
    bool flag = false;
    if (!competition_check_wording(body, &req->why) ||
        (is_class && !refuse_for_class(body, OF_ROOT, &req->why)) ||
        !json_read_range(body, "target_battles", 0, INT32_MAX, &target_battles, &req->why) ||
        !json_read_number(body, "target_ci", &ci, &req->why) ||
        !(ci > 0 || FAIL(&req->why, FAILURE_INVALID, "target_ci must be above 0, or null")) ||
        !json_read_bool(body, "paused", &flag, &req->why) ||
        !json_read_bool(body, "open", &flag, &req->why) ||
        !json_read_bool(body, "shares_files", &flag, &req->why) ||
        !json_read_bool(body, "memory", &has_memory, &req->why) ||
        !check_min_client(body, &req->why)) {
        return false;
    }
    json_t *changes = json_deep_copy(body);
    json_object_update_new(
        changes, json_pack("{si sb}", "target_battles", target_battles, "memory", has_memory));
    bool changed = ladder_change(req->db, id, changes, &req->why);
    json_decref(changes);
    return changed;
}

/*
 * The stock client's "minirumble" is a class of its "roborumble", so those slugs pair up unasked.
 */
static bool find_parent(http_request *req, const char *slug, const preset *chosen,
                        ladder_record *parent) {
    static const char *const OF_PARENT[] = {MATCH_SETTINGS_FIELDS, "entrants", "team_size", NULL};
    const char *named = NULL;
    if (!json_read_text(req->json, "parent", &named, &req->why)) {
        return false;
    }
    bool is_implied = named == NULL && chosen->parent != NULL && text_equal(slug, chosen->name) &&
                      first_given(req->json, OF_PARENT) == NULL;
    if (named == NULL && !is_implied) {
        return true;
    }
    if (!ladder_lock(req->db, is_implied ? chosen->parent : named, 0, parent, &req->why)) {
        return failure_blame_input(&req->why) && is_implied;
    }
    return refuse_for_class(req->json, OF_PARENT, &req->why) &&
           (parent->id == parent->root_id ||
            FAIL(&req->why, FAILURE_INVALID, "%s is a weight class itself", parent->slug));
}

static bool read_terms(http_request *req, const preset *chosen, const ladder_record *parent,
                       competition_rules *terms) {
    *terms = parent->id == 0 ? preset_rules(chosen) : parent->terms;
    terms->code_size_limit = chosen->code_size_limit;
    if (!competition_rules_read(req->json, terms, &req->why)) {
        return false;
    }
    int parent_limit = parent->terms.code_size_limit;
    return parent->id == 0 ||
           (terms->code_size_limit > 0 &&
            (parent_limit == 0 || terms->code_size_limit < parent_limit)) ||
           FAIL(&req->why, FAILURE_INVALID,
                "a weight class needs a code_size_limit, below its parent's");
}

static bool handle_add_ladder(http_request *req) {
    static const char *const FIELDS[] = {"slug",        "preset", "title",
                                         "description", "parent", COMPETITION_RULES_FIELDS,
                                         ROOT_FIELDS,   NULL};
    const char *slug = NULL;
    const preset *chosen = NULL;
    ladder_record parent = {0};
    competition_rules terms;
    int64_t id = 0;
    if (!json_check_fields(req->json, FIELDS, &req->why) ||
        !json_read_slug(req->json, "slug", &slug, &req->why) ||
        !preset_read(req->json, &chosen, &req->why) || !find_parent(req, slug, chosen, &parent) ||
        !read_terms(req, chosen, &parent, &terms)) {
        return false;
    }
    req->location = text_format(API_PREFIX "/ladders/%s", slug);
    return ladder_add(req->db, slug, &terms, parent.id, &id, &req->why) &&
           apply_changes(req, id, parent.id != 0, chosen->target_battles,
                         preset_has_memory(chosen)) &&
           ladder_respond(req, MHD_HTTP_CREATED, slug);
}

static json_t *read_ladders(http_request *req, db_page page) {
    int64_t bot_id = 0;
    return request_read_integer(req, "bot", 1, INT64_MAX, &bot_id)
               ? list_ladders(req, NULL, bot_id, page)
               : NULL;
}

static bool handle_list_ladders(http_request *req) {
    return respond_list(req, read_ladders, NULL);
}

static bool handle_get_ladder(http_request *req) {
    ladder_record ladder;
    return ladder_get_requested(req, &ladder) && ladder_respond(req, MHD_HTTP_OK, ladder.slug);
}

static bool handle_change_ladder(http_request *req) {
    static const char *const FIELDS[] = {"title", "description", ROOT_FIELDS, NULL};
    ladder_record ladder;
    return ladder_lock_requested(req, &ladder) && json_check_fields(req->json, FIELDS, &req->why) &&
           apply_changes(req, ladder.id, ladder.id != ladder.root_id, (int)ladder.target.battles,
                         ladder.has_memory) &&
           ladder_respond(req, MHD_HTTP_OK, ladder.slug);
}

/* Its matches stay. */
static bool check_seeds_nothing(http_request *req, const ladder_record *ladder) {
    sql_rows *rows = SQL(req->db, &req->why, SQL_FIND_SEEDED_TOURNAMENT, sql_int(ladder->id));
    bool is_free = sql_count(rows) == 0 ||
                   FAIL(&req->why, FAILURE_CONFLICT,
                        "%s is to seed the tournament %s; start that, cancel it or delete it first",
                        ladder->slug, row_text((sql_row){rows, 0}, "slug"));
    return sql_done(rows) && is_free;
}

static bool handle_delete_ladder(http_request *req) {
    ladder_record ladder;
    bool is_needed = false;
    return ladder_lock_requested(req, &ladder) &&
           sql_take_any(SQL(req->db, &req->why, SQL_FIND_DEPENDANTS, sql_int(ladder.id)),
                        &is_needed) &&
           (!is_needed || FAIL(&req->why, FAILURE_CONFLICT,
                               "%s has results or weight classes; pause it, or else void the one "
                               "and delete the other first",
                               ladder.slug)) &&
           sql_done(SQL(req->db, &req->why, SQL_LOCK_FOR_DELETION, sql_int(ladder.id))) &&
           check_seeds_nothing(req, &ladder) &&
           matches_cancel(req->db, &(match_selection){.ladder_id = ladder.id}, &req->why) &&
           sql_done(SQL(req->db, &req->why, SQL_DELETE_LADDER, sql_int(ladder.id))) &&
           respond_nothing(req);
}

static bool handle_get_backdrop(http_request *req) {
    ladder_record ladder;
    return ladder_get_requested(req, &ladder) &&
           sql_take_bytes(SQL(req->db, &req->why, SQL_GET_BACKDROP, sql_int(ladder.id)), "content",
                          &req->body) &&
           (req->body.size > 0 ||
            FAIL(&req->why, FAILURE_NOT_FOUND, "%s has no backdrop", ladder.slug)) &&
           respond_bytes(req, backdrop_type(buffer_bytes(&req->body)), bytes_of_text(""));
}

static bool handle_put_backdrop(http_request *req) {
    ladder_record ladder;
    bytes image = buffer_bytes(&req->content);
    return ladder_lock_requested(req, &ladder) &&
           (image.size <= BACKDROP_MAX_BYTES ||
            FAIL(&req->why, FAILURE_TOO_LARGE, "a backdrop may have 2 MiB")) &&
           (backdrop_type(image) != NULL ||
            FAIL(&req->why, FAILURE_INVALID, "a backdrop must be a PNG, JPEG or WebP image")) &&
           (ladder.id == ladder.root_id ||
            FAIL(&req->why, FAILURE_CONFLICT, "%s is a weight class; its matches are its parent's",
                 ladder.slug)) &&
           sql_done(
               SQL(req->db, &req->why, SQL_PUT_BACKDROP, sql_int(ladder.id), sql_bytes(image))) &&
           respond_nothing(req);
}

static bool handle_delete_backdrop(http_request *req) {
    ladder_record ladder;
    return ladder_lock_requested(req, &ladder) &&
           sql_done(SQL(req->db, &req->why, SQL_DELETE_BACKDROP, sql_int(ladder.id))) &&
           respond_nothing(req);
}

// clang-format off
const route LADDER_SETUP_ROUTES[] = {
    {"GET",    API_PREFIX "/presets",   handle_list_presets,  ACTION_VISIT,
     .parameters = {PAGE_PARAMETERS}},
    {"POST",   API_PREFIX "/ladders",   handle_add_ladder,    ACTION_ADMINISTER, .body = BODY_JSON},
    {"GET",    API_PREFIX "/ladders",   handle_list_ladders,  ACTION_READ,
     .parameters = {"bot", PAGE_PARAMETERS}},
    {"GET",    API_PREFIX "/ladders/*", handle_get_ladder,    .action = ACTION_READ},
    {"PATCH",  API_PREFIX "/ladders/*", handle_change_ladder, ACTION_ADMINISTER, .body = BODY_JSON},
    {"DELETE", API_PREFIX "/ladders/*", handle_delete_ladder, .action = ACTION_ADMINISTER},

    {"GET",    API_PREFIX "/ladders/*/backdrop", handle_get_backdrop,    .action = ACTION_READ},
    {"PUT",    API_PREFIX "/ladders/*/backdrop", handle_put_backdrop,    ACTION_ADMINISTER,
     .body = BODY_FILE},
    {"DELETE", API_PREFIX "/ladders/*/backdrop", handle_delete_backdrop, .action = ACTION_ADMINISTER},
    {0},
};
// clang-format on
