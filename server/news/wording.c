#include "news/wording.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { NAMED_RESULTS = 3, MAX_MESSAGE_LETTERS = 700 };

static void append_bot(buffer *out, const char *before, const json_t *bot, const char *after) {
    if (bot != NULL) {
        char *label = text_label(json_text_at(bot, "name"), json_text_at(bot, "version"));
        buffer_printf(out, "%s%s%s", before, label, after);
        free(label);
    }
}

static void append_ladder_news(buffer *out, const char *type, const json_t *data) {
    const char *title = json_text_at(data, "title");
    append_bot(out, "", json_field(data, "bot"), "");
    if (text_equal(type, "ladder.version")) {
        buffer_printf(out, " has entered %s", title);
        append_bot(out, ", in place of ", json_field(data, "rival"), "");
    } else if (text_equal(type, "ladder.settled")) {
        buffer_printf(out, " has settled at rank %lld on %s, with an APS of %.2f",
                      (long long)json_integer_at(data, "rank"), title,
                      json_number_at(data, "estimate"));
        append_bot(out, ", just ahead of ", json_field(data, "rival"), "");
    } else {
        buffer_printf(out, " now leads %s", title);
        append_bot(out, ", and takes over from ", json_field(data, "rival"), "");
    }
}

static void append_results(buffer *out, const json_t *data) {
    const json_t *results = json_field(data, "results");
    buffer_printf(out, "Match %lld has finished", (long long)json_integer_at(data, "match_id"));
    for (size_t i = 0; i < json_array_size(results) && i < NAMED_RESULTS; i++) {
        append_bot(out, i == 0 ? ": " : ", ", json_array_get(results, i), "");
        buffer_printf(out, " scored %lld",
                      (long long)json_integer_at(json_array_get(results, i), "score"));
    }
}

char *news_sentence(const json_t *event) {
    const char *type = json_text_at(event, "type");
    const json_t *data = json_field(event, "data");
    buffer out = {0};
    if (text_starts_with(type, "ladder.")) {
        append_ladder_news(&out, type, data);
    } else if (text_starts_with(type, "tournament.")) {
        buffer_printf(&out, "%s has %s%s", json_text_at(data, "title"),
                      text_equal(type, "tournament.cancelled") ? "been " : "",
                      strchr(type, '.') + 1);
        append_bot(&out, ", and ", json_field(data, "winner"), " has won it");
    } else if (text_equal(type, "match.finished")) {
        append_results(&out, data);
    } else if (text_equal(type, "bot.version")) {
        append_bot(&out, "", json_field(data, "bot"), " has been added");
    } else {
        buffer_printf(&out, "This is a test of Tankard's webhook");
    }
    buffer_printf(&out, ".");
    text_blank_controls(buffer_text(&out));
    return buffer_text(&out);
}

char *news_path(const json_t *event) {
    const json_t *data = json_field(event, "data");
    long long bot_id = json_integer_at(json_field(data, "bot"), "bot_id");
    if (json_field(data, "match_id") != NULL) {
        return text_format("/matches/%lld", (long long)json_integer_at(data, "match_id"));
    }
    if (json_field(data, "tournament") != NULL) {
        return text_format("/tournaments/%s", json_text_at(data, "tournament"));
    }
    if (json_field(data, "ladder") != NULL) {
        return text_format("/ladders/%s/bots/%lld", json_text_at(data, "ladder"), bot_id);
    }
    return bot_id == 0 ? text_copy("/") : text_format("/bots/%lld", bot_id);
}

/* Some chats that take these formats mention whoever follows an @, so a space of no width does. */
static json_t *chat_text(const char *sentence, const char *link, void (*escape)(buffer *, char)) {
    char *shown = text_shorten(sentence, MAX_MESSAGE_LETTERS);
    buffer out = {0};
    for (const char *at = shown; *at != '\0'; at++) {
        escape(&out, *at);
        buffer_printf(&out, "%s", *at == '@' ? "\u200B" : "");
    }
    json_t *text = json_sprintf("%s\n%s", buffer_text(&out), link);
    buffer_free(&out);
    free(shown);
    return text;
}

static void escape_for_slack(buffer *out, char letter) {
    static const char SPECIAL[] = "&<>";
    static const char *const ENTITIES[] = {"&amp;", "&lt;", "&gt;"};
    const char *found = strchr(SPECIAL, letter);
    if (found == NULL) {
        buffer_append(out, &letter, 1);
    } else {
        buffer_printf(out, "%s", ENTITIES[found - SPECIAL]);
    }
}

static void escape_for_discord(buffer *out, char letter) {
    buffer_printf(out, "%s%c", strchr("\\*_~`|<>[]#", letter) == NULL ? "" : "\\", letter);
}

json_t *news_for_slack(const char *sentence, const char *link) {
    return json_pack("{so sb}", "text", chat_text(sentence, link, escape_for_slack), "mrkdwn",
                     false);
}

json_t *news_for_discord(const char *sentence, const char *link) {
    return json_pack("{so s{s[]}}", "content", chat_text(sentence, link, escape_for_discord),
                     "allowed_mentions", "parse");
}
