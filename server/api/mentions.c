#include "api/mentions.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

bot_mention mention_in_text(const char *text) {
    int64_t id = 0;
    bool is_id = text != NULL && text_to_integer(text, &id) && id > 0;
    return is_id ? (bot_mention){.id = id} : (bot_mention){.label = text};
}

static bool find_newest(store *db, const bot_filter *filter, bot_list *found, failure *why) {
    return store_list_bots(db, filter, (store_page){.limit = 1}, found, why);
}

/* Suggests a bot whose name holds the first word, which catches most slips of case or version. */
static bool refuse_label(store *db, const caller *who, const char *label, failure *why) {
    char *word = text_format("%.*s", (int)strcspn(label, " "), label);
    bot_list similar = {0};
    if (word[0] != '\0' &&
        find_newest(db, &(bot_filter){.reader = *who, .search = word}, &similar, why) &&
        similar.count > 0) {
        char *other = text_label(similar.items[0].name, similar.items[0].version);
        failure_set(why, FAILURE_INVALID, "there is no bot \"%.200s\"; did you mean \"%s\"?", label,
                    other);
        free(other);
    } else {
        failure_set(why, FAILURE_INVALID, "there is no bot \"%.200s\"; upload it first", label);
    }
    bot_list_free(&similar);
    free(word);
    return false;
}

bool mention_find(store *db, const caller *who, const json_t *mention, bot_list *found,
                  failure *why) {
    bot_filter filter = {*who,
                         .mention = {json_integer_value(mention), json_string_value(mention)}};
    *found = (bot_list){0};
    if (mention == NULL) {
        return FAIL(why, FAILURE_INVALID, "the bot is missing; name it by its id or its name");
    }
    if (filter.mention.id <= 0 && filter.mention.label == NULL) {
        json_refuse("a bot", "an id, a name, or \"name version\"", mention, why);
        return false;
    }
    if (!find_newest(db, &filter, found, why) || found->count > 0) {
        return found->count > 0;
    }
    bot_list_free(found);
    if (filter.mention.label != NULL) {
        return refuse_label(db, who, filter.mention.label, why);
    }
    return FAIL(why, FAILURE_INVALID, "there is no bot %lld", (long long)filter.mention.id);
}

bool mention_check_playable(const bot_record *bot, failure *why) {
    return bot->origin != ORIGIN_NAMED ||
           FAIL(why, FAILURE_INVALID, "%s %s is only a name here; its jar was never uploaded",
                bot->name, bot->version);
}

bool mention_find_player(store *db, const caller *who, const json_t *mention,
                         const match_settings *settings, player *found, failure *why) {
    bot_list bots;
    if (!mention_find(db, who, mention, &bots, why)) {
        return false;
    }
    const bot_record *bot = &bots.items[0];
    *found = (player){bot->id, (int)json_array_size(bot->members), bot->origin == ORIGIN_CLASSIC,
                      bot->origin == ORIGIN_REMOTE};
    bool fits = mention_check_playable(bot, why) &&
                match_check_origin(settings, bot->name, found->is_classic, why);
    bot_list_free(&bots);
    return fits;
}

bool players_check(const player *players, int count, const match_settings *settings, failure *why) {
    int seat_count = 0;
    for (int i = 0; i < count; i++) {
        seat_count += players[i].seat_count;
        /* A remote bot has one connection, and so can take only one seat. */
        for (int earlier = 0; players[i].is_remote && earlier < i; earlier++) {
            if (players[earlier].id == players[i].id) {
                return FAIL(why, FAILURE_INVALID, "the remote bot %lld can be entered only once",
                            (long long)players[i].id);
            }
        }
    }
    return match_check_settings(settings, count, seat_count, why);
}

bool players_are_classic(const player *players, size_t count) {
    bool are_classic = true;
    for (size_t i = 0; i < count; i++) {
        are_classic = are_classic && players[i].is_classic;
    }
    return are_classic;
}
