/* The routes by which a match's owner shapes its replay. */
#include "api/handlers.h"

#include "api/listing.h"
#include "base/text.h"
#include "recording/recording.h"
#include "store/matches.h"
#include "store/replays.h"

static bool require(const json_t *body, const char *field, failure *why) {
    return json_field(body, field) != NULL || FAIL(why, FAILURE_INVALID, "%s is missing", field);
}

static bool forbid(const json_t *body, const char *field, const char *kind, failure *why) {
    return json_field(body, field) == NULL ||
           FAIL(why, FAILURE_INVALID, "a %s has no %s", kind, field);
}

static bool read_cue(const json_t *body, cue *wanted, failure *why) {
    const char *kind = "";
    const char *caption = "";
    if (!require(body, "kind", why) ||
        !json_read_choice(body, "kind", CUE_KIND_NAMES, &kind, why) ||
        !require(body, "from", why) ||
        !json_read_range(body, "from", 1, RECORDING_MAX_TURNS, &wanted->first, why) ||
        !json_read_short_text(body, "caption", CUE_MAX_CAPTION_BYTES, &caption, why)) {
        return false;
    }
    wanted->kind = (cue_kind)text_index(kind, CUE_KIND_NAMES);
    wanted->last = wanted->first;
    wanted->ms = CUE_UNTIL_RESUMED;
    snprintf(wanted->caption, sizeof wanted->caption, "%s", caption);
    return json_read_range(body, "to", wanted->first, RECORDING_MAX_TURNS, &wanted->last, why) &&
           json_read_range(body, "ms", 0, CUE_MAX_MS, &wanted->ms, why) &&
           forbid(body, wanted->kind == CUE_PAUSE ? "to" : "caption", kind, why) &&
           (wanted->kind != CUE_DELAY || require(body, "ms", why)) &&
           (wanted->kind != CUE_SKIP ||
            (forbid(body, "ms", kind, why) && require(body, "to", why)));
}

bool handle_add_cue(exchange *call) {
    static const char *const FIELDS[] = {"round", "kind", "from", "to", "ms", "caption", NULL};
    match_list found;
    cue wanted = {0};
    int round = 0;
    bool good = store_get_match(call->db, call->ids[0], &found, &call->why) &&
                json_check_fields(call->json, FIELDS, &call->why) &&
                require(call->json, "round", &call->why) &&
                json_read_range(call->json, "round", 1, found.items[0].settings.rounds, &round,
                                &call->why) &&
                read_cue(call->json, &wanted, &call->why);
    match_list_free(&found);
    return good &&
           exchange_answer_json(call, MHD_HTTP_CREATED,
                                store_add_cue(call->db, call->ids[0], round, &wanted, &call->why));
}

bool handle_list_cues(exchange *call) {
    return listing_answer_whole(call, store_list_cues(call->db, call->ids[0], 0, &call->why), NULL);
}

bool handle_delete_cue(exchange *call) {
    return store_delete_cue(call->db, call->ids[0], call->ids[1], &call->why) &&
           exchange_answer_nothing(call);
}
