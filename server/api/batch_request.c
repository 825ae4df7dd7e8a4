#include "api/batch_request.h"

#include <stdlib.h>

#include "api/mentions.h"
#include "league/batch.h"

typedef LIST(player) player_list;

static bool add_players(exchange *call, const json_t *mentions, const match_settings *settings,
                        player_list *players, json_t *ids) {
    bool is_one = !json_is_array(mentions);
    for (size_t i = 0; i < (is_one ? 1 : json_array_size(mentions)); i++) {
        player found;
        if (!mention_find_player(call->db, &call->who,
                                 is_one ? mentions : json_array_get(mentions, i), settings, &found,
                                 &call->why)) {
            return false;
        }
        LIST_ADD(players, found);
        json_array_append_new(ids, json_integer(found.id));
    }
    return true;
}

/* An opponent is one bot, or for a melee a list of them. */
static bool add_opponent(exchange *call, const json_t *mentions, const player_list *bots,
                         batch_record *batch, bool *are_all_classic) {
    if (json_array_size(mentions) >= MAX_SEATS) {
        return FAIL(&call->why, FAILURE_INVALID, "a match has room for %d tanks", MAX_SEATS);
    }
    player_list seated = {0};
    LIST_ADD(&seated, (player){0});
    json_t *ids = json_array();
    json_array_append_new(batch->opponents, ids);
    bool good = add_players(call, mentions, &batch->settings, &seated, ids);
    for (size_t i = 0; good && i < bots->count; i++) {
        seated.items[0] = bots->items[i];
        good = players_check(seated.items, (int)seated.count, &batch->settings, &call->why);
    }
    *are_all_classic = *are_all_classic && players_are_classic(seated.items + 1, seated.count - 1);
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

static bool read_players(exchange *call, const json_t *bots, batch_record *batch) {
    const json_t *opponents = json_field(call->json, "opponents");
    player_list players = {0};
    bool good = check_lists(bots, opponents, batch->repeats, &call->why) &&
                add_players(call, bots, &batch->settings, &players, batch->bots);
    bool are_all_classic = players_are_classic(players.items, players.count);
    for (size_t i = 0; good && i < json_array_size(opponents); i++) {
        good = add_opponent(call, json_array_get(opponents, i), &players, batch, &are_all_classic);
        if (!good) {
            failure_prefix(&call->why, "opponents[%zu]", i);
        }
    }
    /* One rule set for the whole batch, or its shares could not be summed or compared. */
    match_settle_rules(&batch->settings, are_all_classic);
    free(players.items);
    return good;
}

bool batch_request_read(exchange *call, const json_t *bots, batch_record *batch,
                        const char **title) {
    *batch = (batch_record){.owner_id = call->who.account_id,
                            .bots = json_array(),
                            .opponents = json_array(),
                            .repeats = 1};
    const preset *chosen = NULL;
    if (!preset_read(call->json, &chosen, &call->why)) {
        return false;
    }
    batch->settings = preset_rules(chosen).settings;
    return match_settings_read(call->json, &batch->settings, &call->why) &&
           match_check_settings(&batch->settings, 2, 2, &call->why) &&
           json_read_short_text(call->json, "title", 200, title, &call->why) &&
           json_read_range(call->json, "repeats", 1, BATCH_MAX_MATCHES, &batch->repeats,
                           &call->why) &&
           read_players(call, bots, batch);
}
