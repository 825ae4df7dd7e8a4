#include "cli/order_flags.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "match/contest.h"

order_flags order_no_flags(void) {
    return (order_flags){.given = {.rules = RULES_COUNT, .turn_budget_ms = TURN_BUDGET_CALIBRATED},
                         .top = INT32_MAX};
}

bool flag_against(const char *value, void *flags, failure *why) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    LIST_ADD(&((order_flags *)flags)->against, value);
    return value[0] != '\0' || FAIL(why, FAILURE_INVALID, "the value is empty");
}

bool order_has_opponents(const order_flags *flags) {
    return flags->against.count > 0 || flags->against_ladder != NULL;
}

json_t *order_mentions(rest_client *server, const order_flags *flags, char *const *arguments,
                       int count, failure *why) {
    json_t *mentions = json_array();
    for (int i = 0; i < count; i++) {
        json_t *mention = remote_mention(server, arguments[i], flags->is_private, why);
        if (mention == NULL) {
            json_decref(mentions);
            return NULL;
        }
        json_array_append_new(mentions, mention);
    }
    return mentions;
}

/* A file's name may hold the separator, so the whole text is tried as a file first. */
static char *take_part(char **rest, const char *separator) {
    *rest += strspn(*rest, " ");
    return strsep(rest, access(*rest, F_OK) == 0 ? "" : separator);
}

static bool add_opponents(rest_client *server, const order_flags *flags, const char *value,
                          json_t *opponents, failure *why) {
    char *copy = text_copy(value);
    bool good = true;
    for (char *rest = copy; good && rest != NULL;) {
        char *members[MAX_SEATS];
        int count = 0;
        for (char *melee = take_part(&rest, ","); melee != NULL && count < MAX_SEATS;) {
            members[count++] = take_part(&melee, "+");
        }
        good = json_array_append_new(opponents,
                                     order_mentions(server, flags, members, count, why)) == 0;
    }
    free(copy);
    return good;
}

/* Bots known only by name have no jar to play. */
static bool add_ladder(rest_client *server, const order_flags *flags, json_t *opponents,
                       failure *why) {
    char *slug = http_escape(flags->against_ladder);
    json_t *rows = rest_list(server, why, "ladders/%s/standings?", slug);
    bool good = rows != NULL;
    for (size_t i = 0; good && i < json_array_size(rows) && i < (size_t)flags->top; i++) {
        long long id = json_integer_at(json_array_get(rows, i), "bot_id");
        json_t *bot = rest_get(server, why, "bots/%lld", id);
        good = bot != NULL;
        if (good && !text_equal(json_text_at(bot, "kind"), "named")) {
            json_array_append_new(opponents, json_integer(id));
        }
        json_decref(bot);
    }
    json_decref(rows);
    free(slug);
    return good;
}

static json_t *settings_request(const order_flags *flags, failure *why) {
    json_t *wish = json_pack("{ss*}", "preset", flags->preset);
    const preset *chosen = NULL;
    bool known = preset_read(wish, &chosen, why);
    json_decref(wish);
    if (!known) {
        return NULL;
    }
    const match_settings *given = &flags->given;
    bool has_size = given->arena.width != 0 || given->arena.height != 0;
    return json_pack(
        "{ss si si si so* so*}", "rules",
        rule_set_name(given->rules == RULES_COUNT ? chosen->rules : given->rules), "rounds",
        given->rounds == 0 ? chosen->rounds : given->rounds, "width",
        has_size ? given->arena.width : chosen->width, "height",
        has_size ? given->arena.height : chosen->height, "seed",
        given->seed_requested ? json_integer(given->seed) : NULL, "turn_budget_ms",
        given->turn_budget_ms == TURN_BUDGET_CALIBRATED ? NULL : json_real(given->turn_budget_ms));
}

json_t *order_request(rest_client *server, const order_flags *flags, failure *why) {
    json_t *request = settings_request(flags, why);
    if (request == NULL || !order_has_opponents(flags)) {
        return request;
    }
    json_t *opponents = json_array();
    json_object_set_new(request, "opponents", opponents);
    bool good = flags->against_ladder == NULL || add_ladder(server, flags, opponents, why);
    for (size_t i = 0; good && i < flags->against.count; i++) {
        good = add_opponents(server, flags, flags->against.items[i], opponents, why);
    }
    if (!good) {
        json_decref(request);
    }
    return good ? request : NULL;
}
