#include "cli/ladder_opponents.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* A name may hold spaces too, so each is tried as the one before the version. */
static json_t *find_labelled(rest_client *server, const char *label, failure *why) {
    json_t *bot = remote_find(server, label, NULL, why);
    for (const char *gap = strchr(label, ' '); gap != NULL && json_is_null(bot);
         gap = strchr(gap + 1, ' ')) {
        char *name = text_format("%.*s", (int)(gap - label), label);
        bot = remote_find(server, name, gap + 1, why);
        free(name);
    }
    return bot;
}

/* A label that fits no bot gives JSON's null. The server refuses it later, and says more. */
static json_t *find_referred(rest_client *server, const json_t *bot_refs, failure *why) {
    json_t *bots = json_array();
    for (size_t i = 0; i < json_array_size(bot_refs); i++) {
        const json_t *bot_ref = json_array_get(bot_refs, i);
        json_t *bot =
            json_is_string(bot_ref)
                ? find_labelled(server, json_string_value(bot_ref), why)
                : rest_get(server, why, "bots/%lld", (long long)json_integer_value(bot_ref));
        if (json_array_append_new(bots, bot) != 0) {
            json_decref(bots);
            return NULL;
        }
    }
    return bots;
}

static bool is_version_of_any(const json_t *bot, const json_t *others) {
    char *name = text_fold(json_text_at(bot, "name"));
    bool found = false;
    for (size_t i = 0; !found && i < json_array_size(others); i++) {
        const json_t *other = json_array_get(others, i);
        char *other_name = text_fold(json_text_at(other, "name"));
        found = text_equal(name, other_name) &&
                text_equal(json_text_at(bot, "owner"), json_text_at(other, "owner"));
        free(other_name);
    }
    free(name);
    return found;
}

/* Bots known only by name have no jar to play. */
static bool choose(rest_client *server, const char *slug, const json_t *own, size_t top,
                   json_t *ids, failure *why) {
    json_t *rows = rest_list(server, why, "ladders/%s/standings?", slug);
    bool good = rows != NULL;
    for (size_t i = 0; good && i < json_array_size(rows) && json_array_size(ids) < top; i++) {
        long long id = json_integer_at(json_array_get(rows, i), "bot_id");
        json_t *bot = rest_get(server, why, "bots/%lld", id);
        good = bot != NULL;
        if (good && !text_equal(json_text_at(bot, "kind"), "named") &&
            !is_version_of_any(bot, own)) {
            json_array_append_new(ids, json_integer(id));
        }
        json_decref(bot);
    }
    json_decref(rows);
    return good;
}

/* The last group is filled up from the top, so that all are of one size. */
static json_t *in_groups(const json_t *ids, size_t size) {
    size_t count = json_array_size(ids);
    json_t *groups = json_array();
    for (size_t first = 0; first < count; first += size) {
        json_t *group = json_array();
        for (size_t i = 0; i < size && i < count; i++) {
            json_array_append(group, json_array_get(ids, (first + i) % count));
        }
        json_array_append_new(groups, group);
    }
    return groups;
}

json_t *ladder_opponents(rest_client *server, const json_t *ladder, const json_t *bot_refs, int top,
                         failure *why) {
    const char *slug = json_text_at(ladder, "slug");
    int64_t entrants = json_integer_at(ladder, "entrants");
    json_t *own = find_referred(server, bot_refs, why);
    json_t *ids = json_array();
    json_t *opponents = own != NULL && choose(server, slug, own, (size_t)top, ids, why)
                            ? in_groups(ids, entrants > 2 ? (size_t)entrants - 1 : 1)
                            : NULL;
    json_decref(ids);
    json_decref(own);
    return opponents;
}
