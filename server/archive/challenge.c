#include "archive/challenge.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/files.h"

static const struct {
    const char *word;
    scoring_style style;
} STYLES[] = {
    {"PERCENT_SCORE", STYLE_PERCENT_SCORE},   {"SURVIVAL_FIRSTS", STYLE_SURVIVAL_FIRSTS},
    {"SURVIVAL_SCORE", STYLE_SURVIVAL_SCORE}, {"BULLET_DAMAGE", STYLE_BULLET_DAMAGE},
    {"MOVEMENT_CHALLENGE", STYLE_MOVEMENT},   {"ENERGY_CONSERVED", STYLE_MOVEMENT},
};

const char *scoring_style_name(scoring_style style) {
    return STYLES[style].word;
}

/* At the end it gives "", and leaves `rest` NULL. */
static char *take_line(char **rest) {
    static char nothing[] = "";
    if (*rest == NULL) {
        return nothing;
    }
    char *line = *rest;
    char *end = line + strcspn(line, "\r\n");
    *rest = *end == '\0' ? NULL : end + (text_starts_with(end, "\r\n") ? 2 : 1);
    *end = '\0';
    return text_trim(line);
}

static bool read_style(const char *line, challenge *found, failure *why) {
    for (size_t i = 0; i < COUNT_OF(STYLES); i++) {
        if (strcasestr(line, STYLES[i].word) != NULL) {
            found->style = STYLES[i].style;
            return true;
        }
    }
    return FAIL(why, FAILURE_INVALID,
                "line 2 must name a scoring style, such as PERCENT_SCORE, not \"%.80s\"", line);
}

static bool read_number(const char *text, int *value) {
    int64_t number = 0;
    bool good = text_to_integer(text, &number) && number > 0 && number == (int)number;
    *value = good ? (int)number : *value;
    return good;
}

static bool read_rounds(char *line, challenge *found, failure *why) {
    char *unit = strcasestr(line, "round");
    if (unit != NULL) {
        *unit = '\0';
    }
    return read_number(text_trim(line), &found->rounds) ||
           FAIL(why, FAILURE_INVALID, "line 3 must give the rounds, such as 35, not \"%.80s\"",
                line);
}

static void read_battles(char *rest, challenge *found) {
    int *sides[] = {&found->width, &found->height, &(int){0}};
    const char *group = "";
    for (size_t side = 0; rest != NULL;) {
        char *line = take_line(&rest);
        if (line[0] == '\0' || strchr(line, '#') != NULL) {
            continue;
        }
        if (read_number(line, sides[side])) {
            side += side + 1 < COUNT_OF(sides);
        } else if (strchr(line, '}') != NULL) {
            group = "";
        } else if (strchr(line, '{') != NULL) {
            group = text_trim(strsep(&line, "{"));
        } else {
            LIST_ADD(&found->battles, (challenge_battle){text_copy(line), text_copy(group)});
        }
    }
}

bool challenge_read(bytes content, challenge *found, failure *why) {
    buffer text = {0};
    encoding_to_utf8(content, &text);
    char *rest = buffer_text(&text);
    *found = (challenge){.title = text_copy(take_line(&rest)), .width = 800, .height = 600};
    bool good =
        read_style(take_line(&rest), found, why) && read_rounds(take_line(&rest), found, why);
    if (good) {
        read_battles(rest, found);
    }
    buffer_free(&text);
    return good && (found->battles.count > 0 || FAIL(why, FAILURE_INVALID, "it names no opponent"));
}

bool challenge_read_file(const char *path, challenge *found, failure *why) {
    *found = (challenge){0};
    buffer content = {0};
    bool is_readable = file_read(path, CHALLENGE_MAX_BYTES, &content, why);
    bool good = is_readable && challenge_read(buffer_bytes(&content), found, why);
    if (is_readable && !good) {
        failure_prefix(why, "%s", path);
    }
    buffer_free(&content);
    return good;
}

void challenge_free(challenge *found) {
    free(found->title);
    for (size_t i = 0; i < found->battles.count; i++) {
        free(found->battles.items[i].opponents);
        free(found->battles.items[i].group);
    }
    free(found->battles.items);
}

bool challenge_is_meant(const char *argument) {
    return text_has_extension(argument, ".rrc");
}
