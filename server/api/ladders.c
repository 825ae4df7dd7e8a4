/* The routes that make, read and change ladders. */
#include "api/handlers.h"

#include "api/listing.h"
#include "base/text.h"
#include "store/ladder_results.h"

#define ROOT_FIELDS "target_battles", "target_ci", "paused", "open", "shares_files", "min_client"

bool find_ladder(exchange *call) {
    return store_get_ladder(call->db, call->word, 0, &call->ladder, &call->why);
}

bool handle_list_presets(exchange *call) {
    json_t *rows = json_array();
    for (const preset *each = PRESETS; each->name != NULL; each++) {
        competition_rules terms = preset_rules(each);
        json_t *row = json_pack("{ss ss? si}", "name", each->name, "parent", each->parent,
                                "target_battles", each->target_battles);
        json_object_update_new(row, competition_rules_json(&terms));
        json_array_append_new(rows, row);
    }
    return listing_answer_whole(call, rows, NULL);
}

static bool answer_ladder(exchange *call, int status, const char *slug) {
    json_t *found =
        store_list_ladders(call->db, &(ladder_filter){.slug = slug}, LISTING_ONE, &call->why);
    return exchange_answer_json(call, status, listing_first(call, found, "ladder"));
}

bool ladders_check_wording(const json_t *body, failure *why) {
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
static bool apply_changes(exchange *call, int64_t id, bool is_class, int target_battles) {
    static const char *const OF_ROOT[] = {ROOT_FIELDS, NULL};
    const json_t *body = call->json;
    double ci = 1;
    bool flag = false;
    if (!ladders_check_wording(body, &call->why) ||
        (is_class && !refuse_for_class(body, OF_ROOT, &call->why)) ||
        !json_read_range(body, "target_battles", 0, INT32_MAX, &target_battles, &call->why) ||
        !json_read_number(body, "target_ci", &ci, &call->why) ||
        !(ci > 0 || FAIL(&call->why, FAILURE_INVALID, "target_ci must be above 0, or null")) ||
        !json_read_bool(body, "paused", &flag, &call->why) ||
        !json_read_bool(body, "open", &flag, &call->why) ||
        !json_read_bool(body, "shares_files", &flag, &call->why) ||
        !check_min_client(body, &call->why)) {
        return false;
    }
    json_t *changes = json_deep_copy(body);
    json_object_set_new(changes, "target_battles", json_integer(target_battles));
    bool changed = store_change_ladder(call->db, id, changes, &call->why);
    json_decref(changes);
    return changed;
}

/* The stock client's "minirumble" is a class of its "roborumble", so those slugs pair up unasked.
 */
static bool find_parent(exchange *call, const char *slug, const preset *chosen,
                        ladder_record *parent) {
    static const char *const OF_PARENT[] = {MATCH_SETTINGS_FIELDS, "entrants", "team_size", NULL};
    const char *named = NULL;
    if (!json_read_text(call->json, "parent", &named, &call->why)) {
        return false;
    }
    bool is_implied = named == NULL && chosen->parent != NULL && text_equal(slug, chosen->name) &&
                      first_given(call->json, OF_PARENT) == NULL;
    if (named == NULL && !is_implied) {
        return true;
    }
    if (!store_get_ladder(call->db, is_implied ? chosen->parent : named, 0, parent, &call->why)) {
        bool is_absent = call->why.kind == FAILURE_NOT_FOUND;
        call->why.kind = is_absent ? FAILURE_INVALID : call->why.kind;
        return is_absent && is_implied;
    }
    return refuse_for_class(call->json, OF_PARENT, &call->why) &&
           (parent->id == parent->root_id ||
            FAIL(&call->why, FAILURE_INVALID, "%s is a weight class itself", parent->slug)) &&
           store_lock_ladder(call->db, parent, &call->why);
}

static bool read_terms(exchange *call, const preset *chosen, const ladder_record *parent,
                       competition_rules *terms) {
    *terms = parent->id == 0 ? preset_rules(chosen) : parent->terms;
    terms->code_size_limit = chosen->code_size_limit;
    if (!competition_rules_read(call->json, terms, &call->why)) {
        return false;
    }
    int parent_limit = parent->terms.code_size_limit;
    return parent->id == 0 ||
           (terms->code_size_limit > 0 &&
            (parent_limit == 0 || terms->code_size_limit < parent_limit)) ||
           FAIL(&call->why, FAILURE_INVALID,
                "a weight class needs a code_size_limit, below its parent's");
}

bool handle_add_ladder(exchange *call) {
    static const char *const FIELDS[] = {"slug",        "preset", "title",
                                         "description", "parent", COMPETITION_RULES_FIELDS,
                                         ROOT_FIELDS,   NULL};
    const char *slug = NULL;
    const preset *chosen = NULL;
    ladder_record parent = {0};
    competition_rules terms;
    int64_t id = 0;
    if (!json_check_fields(call->json, FIELDS, &call->why) ||
        !json_read_slug(call->json, "slug", &slug, &call->why) ||
        !preset_read(call->json, &chosen, &call->why) ||
        !find_parent(call, slug, chosen, &parent) || !read_terms(call, chosen, &parent, &terms)) {
        return false;
    }
    call->location = text_format(API_PREFIX "/ladders/%s", slug);
    return store_add_ladder(call->db, slug, &terms, parent.id, &id, &call->why) &&
           apply_changes(call, id, parent.id != 0, chosen->target_battles) &&
           answer_ladder(call, MHD_HTTP_CREATED, slug);
}

static json_t *read_ladders(exchange *call, store_page page) {
    ladder_filter filter = {0};
    return exchange_read_integer(call, "bot", 1, INT64_MAX, &filter.bot_id)
               ? store_list_ladders(call->db, &filter, page, &call->why)
               : NULL;
}

bool handle_list_ladders(exchange *call) {
    return listing_answer(call, read_ladders, NULL);
}

bool handle_get_ladder(exchange *call) {
    return answer_ladder(call, MHD_HTTP_OK, call->ladder.slug);
}

bool handle_change_ladder(exchange *call) {
    static const char *const FIELDS[] = {"title", "description", ROOT_FIELDS, NULL};
    ladder_record *ladder = &call->ladder;
    return json_check_fields(call->json, FIELDS, &call->why) &&
           store_lock_ladder(call->db, ladder, &call->why) &&
           apply_changes(call, ladder->id, ladder->id != ladder->root_id,
                         (int)ladder->target.battles) &&
           handle_get_ladder(call);
}

bool handle_delete_ladder(exchange *call) {
    return store_lock_ladder(call->db, &call->ladder, &call->why) &&
           store_delete_ladder(call->db, &call->ladder, &call->why) &&
           exchange_answer_nothing(call);
}

bool handle_rebuild_ladder(exchange *call) {
    return store_revise_ladder(call->db, &call->ladder, &call->why) &&
           store_rebuild_pairings(call->db, &call->ladder, &call->why) && handle_get_ladder(call);
}
