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
    json_t *row = json_object();
    json_object_set_new(row, "bot_id", json_id(entrant->bot_id));
    json_object_set_new(row, "name", json_string(entrant->name));
    json_object_set_new(row, "version", json_string(entrant->version));
    return row;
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
        json_object_set_new(row, "seats", seats);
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
    return json_pack("{ss ss? ss? ss? so sb}", "purpose", purpose, "owner", match->source.owner,
                     "ladder", match->source.ladder, "tournament", match->source.tournament,
                     "batch_id", json_id(match->source.batch_id), "void", match->is_void);
}

json_t *match_summary_json(const match_summary *match) {
    json_t *object = json_object();
    json_object_set_new(object, "id", json_id(match->id));
    json_object_set_new(object, "state", json_string(match_state_name(match->state)));
    json_object_set_new(object, "attempt", json_integer(match->attempt));
    json_object_set_new(object, "rules_version", json_string(match->rules_version));
    json_object_update_new(object, public_settings_json(match));
    json_object_set_new(object, "arena", json_pack("s?", match->arena));
    json_object_update_new(object, source_json(match));
    json_object_set_new(object, "pruned", json_boolean(match->is_pruned));
    json_object_set_new(object, "pinned", json_boolean(match->is_pinned));
    json_object_set_new(object, "entrants", entrants_json(match));
    json_object_set_new(object, "rounds_played", json_integer(match->rounds_played));
    json_object_set_new(object, "turns", json_integer(match->result.turns));
    json_object_set_new(object, "results",
                        match->state == MATCH_FINISHED
                            ? match_results_json(match, match->result.entrants)
                            : json_null());
    json_object_set_new(object, "error",
                        match->error == NULL ? json_null() : json_string(match->error));
    json_object_set_new(object, "created_at", json_timestamp(match->created_at_ms));
    json_object_set_new(object, "started_at", json_timestamp(match->started_at_ms));
    json_object_set_new(object, "ended_at", json_timestamp(match->ended_at_ms));
    return object;
}
