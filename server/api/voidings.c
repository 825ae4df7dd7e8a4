/* The routes under /voidings. */
#include "api/handlers.h"

#include "api/listing.h"
#include "store/voidings.h"

static bool answer_voiding(exchange *call, int status, int64_t id) {
    json_t *found = store_list_voidings(call->db, id, (store_page){.limit = id > 0}, &call->why);
    return exchange_answer_json(call, status, listing_first(call, found, "voiding"));
}

static bool read_id(const json_t *body, const char *field, int64_t *id, failure *why) {
    return json_read_int64(body, field, id, why) &&
           (*id > 0 || json_field(body, field) == NULL ||
            json_refuse(field, "an id", json_field(body, field), why));
}

static bool read_ladder(exchange *call, int64_t *ladder_id) {
    const char *slug = NULL;
    if (!json_read_text(call->json, "ladder", &slug, &call->why) || slug == NULL) {
        return json_field(call->json, "ladder") == NULL;
    }
    if (!exchange_find_named_ladder(call, slug)) {
        return false;
    }
    *ladder_id = call->ladder.id;
    return call->ladder.id == call->ladder.root_id ||
           FAIL(&call->why, FAILURE_INVALID, "%s is a weight class; its results are its parent's",
                slug);
}

static bool read_criteria(exchange *call, void_criteria *criteria) {
    const json_t *body = call->json;
    failure *why = &call->why;
    return read_ladder(call, &criteria->ladder_id) &&
           read_id(body, "match", &criteria->match_id, why) &&
           read_id(body, "key", &criteria->key_id, why) &&
           json_read_text(body, "worker", &criteria->worker, why) &&
           json_read_text(body, "client", &criteria->client, why) &&
           json_read_time(body, "from", &criteria->from_ms, why) &&
           json_read_time(body, "to", &criteria->to_ms, why) &&
           (criteria->match_id + criteria->key_id + criteria->from_ms + criteria->to_ms != 0 ||
            criteria->worker != NULL || criteria->client != NULL ||
            FAIL(why, FAILURE_INVALID,
                 "say what to void: a match, worker, key, client, from or to"));
}

static bool answer_count(exchange *call, const void_criteria *criteria) {
    int64_t count = 0;
    return store_count_voidable(call->db, criteria, &count, &call->why) &&
           exchange_answer_json(call, MHD_HTTP_OK, json_pack("{sI}", "results", (json_int_t)count));
}

bool handle_add_voiding(exchange *call) {
    static const char *const FIELDS[] = {"ladder", "match", "worker", "key",     "client",
                                         "from",   "to",    "reason", "dry_run", NULL};
    new_voiding voiding = {.reason = "", .account_id = call->who.account_id};
    bool is_dry = false;
    if (!json_check_fields(call->json, FIELDS, &call->why) ||
        !json_read_short_text(call->json, "reason", 1000, &voiding.reason, &call->why) ||
        !json_read_bool(call->json, "dry_run", &is_dry, &call->why) ||
        !read_criteria(call, &voiding.criteria)) {
        return false;
    }
    if (is_dry) {
        return answer_count(call, &voiding.criteria);
    }
    voiding.as_requested = json_copy(call->json);
    json_object_del(voiding.as_requested, "reason");
    json_object_del(voiding.as_requested, "dry_run");
    int64_t id = 0;
    bool added = store_add_voiding(call->db, &voiding, &id, &call->why);
    json_decref(voiding.as_requested);
    return added && answer_voiding(call, MHD_HTTP_CREATED, id);
}

static json_t *read_voidings(exchange *call, store_page page) {
    return store_list_voidings(call->db, 0, page, &call->why);
}

bool handle_list_voidings(exchange *call) {
    return listing_answer(call, read_voidings, NULL);
}

bool handle_undo_voiding(exchange *call) {
    return store_undo_voiding(call->db, call->ids[0], &call->why) &&
           answer_voiding(call, MHD_HTTP_OK, call->ids[0]);
}
