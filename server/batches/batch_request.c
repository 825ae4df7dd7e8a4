#include "batches/batch_request.h"

#include <stdlib.h>

#include "base/memory.h"
#include "engine/frame.h"
#include "matches/orders.h"
#include "play/competition_rules.h"

enum { BATCH_MAX_MATCHES = 50000 };

void batch_record_free(batch_record *batch) {
    json_decref(batch->bots);
    json_decref(batch->opponents);
    *batch = (batch_record){0};
}

typedef LIST(resolved_bot) resolved_bot_list;

static bool add_bots(http_request *req, const json_t *fields, const match_settings *settings,
                     resolved_bot_list *resolved, json_t *ids) {
    bool is_one = !json_is_array(fields);
    for (size_t i = 0; i < (is_one ? 1 : json_array_size(fields)); i++) {
        resolved_bot found;
        if (!resolved_bot_find(req->db, &req->who, is_one ? fields : json_array_get(fields, i),
                               settings, &found, &req->why)) {
            return false;
        }
        LIST_ADD(resolved, found);
        json_array_append_new(ids, json_integer(found.id));
    }
    return true;
}

/* An opponent is one bot, or for a melee a list of them. */
static bool add_opponent(http_request *req, const json_t *fields, const resolved_bot_list *bots,
                         batch_record *batch, bool *are_all_classic) {
    if (json_array_size(fields) >= MAX_SEATS) {
        return FAIL(&req->why, FAILURE_INVALID, "a match has room for %d tanks", MAX_SEATS);
    }
    resolved_bot_list seated = {0};
    LIST_ADD(&seated, (resolved_bot){0});
    json_t *ids = json_array();
    json_array_append_new(batch->opponents, ids);
    bool good = add_bots(req, fields, &batch->settings, &seated, ids);
    for (size_t i = 0; good && i < bots->count; i++) {
        seated.items[0] = bots->items[i];
        good = resolved_bots_check(seated.items, (int)seated.count, &batch->settings, &req->why);
    }
    *are_all_classic =
        *are_all_classic && resolved_bots_are_classic(seated.items + 1, seated.count - 1);
    free(seated.items);
    return good;
}

static bool check_lists(const json_t *bots, const json_t *opponents, int repeats, failure *why) {
    if (json_array_size(bots) == 0 || json_array_size(opponents) == 0) {
        return FAIL(why, FAILURE_INVALID, "%s must be a list of at least one bot",
                    json_array_size(bots) == 0 ? "bots" : "opponents");
    }
    size_t count = json_array_size(bots) * json_array_size(opponents) * (size_t)repeats;
    return count <= BATCH_MAX_MATCHES ||
           FAIL(why, FAILURE_INVALID, "that makes %zu matches, and a batch may have %d", count,
                BATCH_MAX_MATCHES);
}

static bool read_bots(http_request *req, const json_t *bots, batch_record *batch) {
    const json_t *opponents = json_field(req->json, "opponents");
    resolved_bot_list resolved = {0};
    bool good = check_lists(bots, opponents, batch->repeats, &req->why) &&
                add_bots(req, bots, &batch->settings, &resolved, batch->bots);
    bool are_all_classic = resolved_bots_are_classic(resolved.items, resolved.count);
    for (size_t i = 0; good && i < json_array_size(opponents); i++) {
        good = add_opponent(req, json_array_get(opponents, i), &resolved, batch, &are_all_classic);
        if (!good) {
            failure_prefix(&req->why, "opponents[%zu]", i);
        }
    }
    /* One rule set for the whole batch, or its shares could not be summed or compared. */
    match_settle_rules(&batch->settings, are_all_classic);
    free(resolved.items);
    return good;
}

bool batch_request_read(http_request *req, const json_t *bots, batch_record *batch,
                        const char **title) {
    *batch = (batch_record){.owner_id = req->who.account_id,
                            .bots = json_array(),
                            .opponents = json_array(),
                            .repeats = 1};
    const preset *chosen = NULL;
    if (!preset_read(req->json, &chosen, &req->why)) {
        return false;
    }
    batch->settings = preset_rules(chosen).settings;
    return match_settings_read(req->json, &batch->settings, &req->why) &&
           match_check_settings(&batch->settings, 2, 2, &req->why) &&
           json_read_short_text(req->json, "title", 200, title, &req->why) &&
           json_read_range(req->json, "repeats", 1, BATCH_MAX_MATCHES, &batch->repeats,
                           &req->why) &&
           json_read_bool(req->json, "memory", &batch->has_memory, &req->why) &&
           read_bots(req, bots, batch);
}
