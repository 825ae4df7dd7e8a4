#include "cli/order_flags.h"

#include <stdlib.h>

#include "base/text.h"
#include "cli/ladder_opponents.h"
#include "play/competition_rules.h"

order_flags order_no_flags(void) {
    order_flags flags = {.given = match_request_defaults(), .top = INT32_MAX};
    flags.given.rounds = flags.given.battlefield.width = flags.given.battlefield.height = 0;
    flags.given.seed = 0;
    return flags;
}

void order_flags_free(order_flags *flags) {
    text_list_free(&flags->against);
    bot_sources_free(&flags->sources);
}

bool flag_against(const char *value, void *flags, failure *why) {
    text_list_add(&((order_flags *)flags)->against, text_copy(value));
    return value[0] != '\0' || FAIL(why, FAILURE_INVALID, "the value is empty");
}

bool order_has_opponents(const order_flags *flags) {
    return flags->against.count > 0 || flags->against_ladder != NULL;
}

static json_t *order_bot_refs(rest_client *server, const order_flags *flags, char *const *arguments,
                              int count, failure *why) {
    json_t *bot_refs = json_array();
    for (int i = 0; i < count; i++) {
        upload_choices choices = {.is_private = flags->is_private, .is_public = flags->is_public};
        json_t *bot_ref = remote_bot_ref(server, &flags->sources, arguments[i], choices, why);
        if (bot_ref == NULL) {
            json_decref(bot_refs);
            return NULL;
        }
        json_array_append_new(bot_refs, bot_ref);
    }
    return bot_refs;
}

/* JSON's null without --against-ladder. */
static json_t *read_ladder(rest_client *server, const order_flags *flags, failure *why) {
    if (flags->against_ladder == NULL) {
        return json_null();
    }
    char *slug = http_escape(flags->against_ladder);
    json_t *ladder = rest_get(server, why, "ladders/%s", slug);
    free(slug);
    return ladder;
}

static void set_ladder_settings(json_t *request, const json_t *ladder) {
    static const char *const FIELDS[] = {MATCH_SETTINGS_FIELDS};
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
        json_object_update_new(request,
                               json_pack("{sO*}", FIELDS[i], json_field(ladder, FIELDS[i])));
    }
}

static bool set_preset_settings(json_t *request, const char *name, failure *why) {
    json_t *wish = json_pack("{ss*}", "preset", name);
    const preset *chosen = NULL;
    bool known = preset_read(wish, &chosen, why);
    json_decref(wish);
    if (known && chosen->name != NULL) {
        json_object_update_new(
            request, json_pack("{ss si si si}", "rules", rule_set_name(chosen->rules), "rounds",
                               chosen->rounds, "width", chosen->width, "height", chosen->height));
    }
    return known;
}

/* The asterisks leave a NULL out. */
static void set_given_settings(json_t *request, const match_settings *given) {
    bool has_size = given->battlefield.width != 0 || given->battlefield.height != 0;
    bool has_budget = given->turn_budget_ms != TURN_BUDGET_CALIBRATED;
    json_object_update_new(
        request, json_pack("{ss* so* so* so* so* so*}", "rules",
                           given->rules == RULES_UNNAMED ? NULL : rule_set_name(given->rules),
                           "rounds", given->rounds == 0 ? NULL : json_integer(given->rounds),
                           "width", has_size ? json_integer(given->battlefield.width) : NULL,
                           "height", has_size ? json_integer(given->battlefield.height) : NULL,
                           "seed", given->seed_requested ? json_integer(given->seed) : NULL,
                           "turn_budget_ms", has_budget ? json_real(given->turn_budget_ms) : NULL));
}

/* They give way to all others. */
static void set_challenge_settings(json_t *request, const challenge *file) {
    if (file->title != NULL) {
        json_object_update_missing_new(request,
                                       json_pack("{si si si}", "rounds", file->rounds, "width",
                                                 file->width, "height", file->height));
    }
}

bool order_settings(const order_flags *flags, const challenge *file, match_settings *settings,
                    failure *why) {
    json_t *request = json_object();
    *settings = flags->given;
    bool good = set_preset_settings(request, flags->preset, why);
    set_given_settings(request, &flags->given);
    set_challenge_settings(request, file);
    match_settings usual = match_request_defaults();
    settings->rounds = usual.rounds;
    settings->battlefield.width = usual.battlefield.width;
    settings->battlefield.height = usual.battlefield.height;
    good = good && match_settings_read(request, settings, why);
    json_decref(request);
    return good;
}

static bool set_opponents(rest_client *server, const order_flags *flags, const json_t *ladder,
                          json_t *request, failure *why) {
    json_t *opponents =
        json_is_null(ladder)
            ? json_array()
            : ladder_opponents(server, ladder, json_field(request, "bots"), flags->top, why);
    bool good = json_object_set_new(request, "opponents", opponents) == 0;
    opponent_list named = {0};
    good = good && opponents_read(&flags->against, &named, why);
    for (size_t i = 0; good && i < named.lines.count; i++) {
        const text_list *members = &named.lines.items[i].members;
        good = json_array_append_new(opponents, order_bot_refs(server, flags, members->items,
                                                               (int)members->count, why)) == 0;
    }
    set_challenge_settings(request, &named.file);
    opponents_free(&named);
    return good && (json_array_size(opponents) > 0 ||
                    FAIL(why, FAILURE_INVALID, "%s has no other bot that can play here",
                         flags->against_ladder));
}

/* A preset overrides the ladder's settings, and the other flags override both. */
json_t *order_request(rest_client *server, const order_flags *flags, command_line line,
                      failure *why) {
    json_t *ladder = remote_check_privacy(flags->is_private, flags->is_public, why)
                         ? read_ladder(server, flags, why)
                         : NULL;
    json_t *request = json_object();
    set_ladder_settings(request, ladder);
    bool good = ladder != NULL && set_preset_settings(request, flags->preset, why);
    set_given_settings(request, &flags->given);
    good = good &&
           json_object_set_new(
               request, "bots",
               order_bot_refs(server, flags, line.operands, line.operand_count, why)) == 0 &&
           (!order_has_opponents(flags) || set_opponents(server, flags, ladder, request, why));
    json_decref(ladder);
    if (!good) {
        json_decref(request);
    }
    return good ? request : NULL;
}

void order_print_settings(const json_t *order) {
    long long rounds = json_integer_at(order, "rounds");
    printf("\n%lld round%s, %lldx%lld, %s rules\n", rounds, rounds == 1 ? "" : "s",
           (long long)json_integer_at(order, "width"), (long long)json_integer_at(order, "height"),
           json_text_at(order, "rules"));
}
