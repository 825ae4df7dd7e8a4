#include "play/summary.h"

#include "base/text.h"
#include "play/settings_json.h"

static const char *const STATE_NAMES[MATCH_STATE_COUNT] = {"queued", "running", "finished",
                                                           "failed", "cancelled"};

const char *match_state_name(match_state state) {
    return STATE_NAMES[state];
}

bool match_state_parse(const char *name, match_state *state, failure *why) {
    for (int i = 0; i < MATCH_STATE_COUNT; i++) {
        if (text_equal(name, STATE_NAMES[i])) {
            *state = (match_state)i;
            return true;
        }
    }
    return FAIL(why, FAILURE_INVALID,
                "state must be queued, running, finished, failed or cancelled, not \"%s\"", name);
}

bool match_state_has_ended(match_state state) {
    return state != MATCH_QUEUED && state != MATCH_RUNNING;
}

static json_t *identity_json(const match_entrant *entrant) {
    return json_pack("{so ss ss}", "bot_id", json_id(entrant->bot_id), "name", entrant->name,
                     "version", entrant->version);
}

static json_t *entrants_json(const match_summary *match) {
    json_t *rows = json_array();
    int next_seat = 0;
    for (int i = 0; i < match->entrant_count; i++) {
        json_t *seats = json_array();
        for (int member = 0; member < match->entrants[i].seat_count; member++) {
            json_array_append_new(seats, json_integer(next_seat++));
        }
        json_t *row = identity_json(&match->entrants[i]);
        json_object_update_new(
            row, json_pack("{ss? so}", "owner", match->entrants[i].owner, "seats", seats));
        json_array_append_new(rows, row);
    }
    return rows;
}

json_t *match_add_result_json(json_t *row, const entrant_result *result) {
    const score_card *card = &result->card;
    json_object_set_new(row, "rank", json_integer(result->rank));
    json_object_set_new(row, "score", json_integer(card->total));
    json_object_set_new(row, "survival", json_integer(card->survival));
    json_object_set_new(row, "last_survivor_bonus", json_integer(card->last_survivor_bonus));
    json_object_set_new(row, "bullet_damage", json_integer(card->bullet_damage));
    json_object_set_new(row, "bullet_bonus", json_integer(card->bullet_bonus));
    json_object_set_new(row, "ram_damage", json_integer(card->ram_damage));
    json_object_set_new(row, "ram_bonus", json_integer(card->ram_bonus));
    json_object_set_new(row, "firsts", json_integer(card->firsts));
    json_object_set_new(row, "seconds", json_integer(card->seconds));
    json_object_set_new(row, "thirds", json_integer(card->thirds));
    json_object_set_new(row, "skipped_turns", json_integer(result->skipped_turns));
    json_object_set_new(row, "outcome", json_string(match_outcome_name(result->outcome)));
    return row;
}

json_t *match_results_json(const match_summary *match, const entrant_result *results) {
    json_t *rows = json_array();
    for (int i = 0; i < match->entrant_count; i++) {
        json_t *row = identity_json(&match->entrants[i]);
        json_array_append_new(rows, match_add_result_json(row, &results[i]));
    }
    return rows;
}

static json_t *public_settings_json(const match_summary *match) {
    match_settings settings = match->settings;
    if (match->state == MATCH_FINISHED) {
        settings.turn_budget_ms = match->result.turn_budget_ms;
    }
    json_t *fields = match_settings_json(&settings);
    /* Whoever knew the seed in time could tell a robot where its enemies will start. */
    if (match->arena != NULL ||
        (!settings.seed_requested && !match_state_has_ended(match->state))) {
        json_object_set_new(fields, "seed", json_null());
    }
    return fields;
}

static json_t *source_json(const match_summary *match) {
    const char *purpose = match->source.purpose == NULL ? "requested" : match->source.purpose;
    return json_pack("{ss? ss ss? ss? ss? so sb}", "arena", match->arena, "purpose", purpose,
                     "owner", match->source.owner, "ladder", match->source.ladder, "tournament",
                     match->source.tournament, "batch_id", json_id(match->source.batch_id), "void",
                     match->is_void);
}

static json_t *progress_json(const match_summary *match) {
    json_t *results =
        match->state == MATCH_FINISHED ? match_results_json(match, match->result.entrants) : NULL;
    return json_pack("{si sI so? ss? so so so}", "rounds_played", match->rounds_played, "turns",
                     (json_int_t)match->result.turns, "results", results, "error", match->error,
                     "created_at", json_timestamp(match->created_at_ms), "started_at",
                     json_timestamp(match->started_at_ms), "ended_at",
                     json_timestamp(match->ended_at_ms));
}

static json_t *rerun_json(const match_summary *match) {
    parting place = match->rerun.difference;
    json_t *difference =
        place.round == 0 ? NULL
                         : json_pack("{si so}", "round", place.round, "turn", json_id(place.turn));
    return json_pack("{so so? so?}", "rerun_of", json_id(match->rerun.original_id), "reproduced",
                     match->rerun.is_compared ? json_boolean(place.round == 0) : NULL,
                     "first_difference", difference);
}

json_t *match_summary_json(const match_summary *match) {
    json_t *object = json_pack("{so ss si ss}", "id", json_id(match->id), "state",
                               match_state_name(match->state), "attempt", match->attempt,
                               "rules_version", match->rules_version);
    json_object_update_new(object, public_settings_json(match));
    json_object_update_new(object, source_json(match));
    json_object_update_new(object,
                           json_pack("{sb sb sb sb so}", "memory", match->has_memory, "private",
                                     match->is_private, "pruned", match->is_pruned, "pinned",
                                     match->is_pinned, "entrants", entrants_json(match)));
    json_object_update_new(object, progress_json(match));
    json_object_update_new(object, rerun_json(match));
    return object;
}

void match_name_seats_in(const match_summary *match, json_t *seats) {
    for (size_t i = 0; i < json_array_size(seats); i++) {
        json_t *seat = json_array_get(seats, i);
        json_object_update_new(seat,
                               identity_json(&match->entrants[json_integer_at(seat, "entrant")]));
    }
}
