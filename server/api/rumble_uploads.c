/* The routes to which a RoboRumble client uploads. */
#include "api/handlers.h"

#include <stdlib.h>
#include <string.h>

#include "api/rumble.h"
#include "base/clock.h"
#include "base/text.h"
#include "league/volunteers.h"

enum { MAX_SCORE = 1000000000, MAX_UPLOADER_BYTES = 100, SUGGESTION_TRIES = 5 };

#define DAY_MS (24 * 3600 * 1000LL)

/*
 * The stock client encodes nothing, so an "&" in its user's name arrives as it is. That field comes
 * before those that matter, which is why the last of two with one name counts.
 */
static json_t *read_form(exchange *call) {
    json_t *form = json_object();
    char *rest = buffer_text(&call->content);
    rest[strcspn(rest, "\r\n")] = '\0';
    while (rest != NULL) {
        char *value = strsep(&rest, "&");
        char *name = strsep(&value, "=");
        if (value != NULL) {
            for (char *plus = strchr(value, '+'); plus != NULL; plus = strchr(plus, '+')) {
                *plus = ' ';
            }
            text_mend(value, MHD_http_unescape(value));
            json_object_set_new(form, name, json_string(value));
        }
    }
    return form;
}

static bool read_number(const json_t *form, const char *name, int64_t low, int64_t high,
                        int64_t *value, failure *why) {
    return (text_to_integer(json_text_at(form, name), value) && *value >= low && *value <= high) ||
           FAIL(why, FAILURE_INVALID, "%s must be a whole number from %lld to %lld", name,
                (long long)low, (long long)high);
}

static bool check_setting(const json_t *form, const char *name, char *wanted, failure *why) {
    bool agrees = text_equal(json_text_at(form, name), wanted) ||
                  FAIL(why, FAILURE_INVALID, "the ladder has %s=%s, not %.40s", name, wanted,
                       json_text_at(form, name));
    free(wanted);
    return agrees;
}

static bool check_settings(const json_t *form, const competition_rules *terms, failure *why) {
    const battlefield_rules *battlefield = &terms->settings.battlefield;
    return check_setting(form, "version", text_copy("1"), why) &&
           check_setting(form, "rounds", text_format("%d", terms->settings.rounds), why) &&
           check_setting(form, "field",
                         text_format("%dx%d", battlefield->width, battlefield->height), why) &&
           check_setting(form, "melee", text_copy(terms->entrants > 2 ? "YES" : "NOT"), why) &&
           check_setting(form, "teams", text_copy(terms->team_size > 1 ? "YES" : "NOT"), why);
}

static bool check_client(const char *client, const ladder_record *ladder, failure *why) {
    if (strlen(client) > RELEASE_MAX_BYTES) {
        return FAIL(why, FAILURE_INVALID, "client must be a Robocode release, not %.40s...",
                    client);
    }
    return release_is_at_least(client, ladder->min_client) ||
           FAIL(why, FAILURE_INVALID, "%s needs Robocode %s or later, and this client is \"%s\"",
                ladder->slug, ladder->min_client, client);
}

/* A client that was switched off keeps its results, and sends them whenever it next starts. */
static bool read_time(const json_t *form, int64_t *fought_at_ms, failure *why) {
    int64_t now_ms = clock_timestamp_ms();
    return read_number(form, "time", 1, now_ms + DAY_MS, fought_at_ms, why) &&
           (*fought_at_ms >= now_ms - DAY_MS ||
            FAIL(why, FAILURE_INVALID, "the result is over a day old, by the client's clock"));
}

typedef struct {
    char *text; /* the competitor's strings point into it */
    competitor name;
} label;

static bool read_side(const json_t *form, int side, int rounds, label *who, battle_side *scored,
                      failure *why) {
    static const char *const FIELDS[2][3] = {{"fname", "fscore", "fsurvival"},
                                             {"sname", "sscore", "ssurvival"}};
    char *version = who->text = text_copy(json_text_at(form, FIELDS[side][0]));
    who->name.name = strsep(&version, " ");
    who->name.version = version == NULL ? "" : version;
    int64_t firsts = 0;
    bool good =
        (rumble_is_plain(who->name.name, who->name.version) ||
         FAIL(why, FAILURE_INVALID, "%s must be a name, a space and a version", FIELDS[side][0])) &&
        read_number(form, FIELDS[side][1], 0, MAX_SCORE, &scored->score, why) &&
        read_number(form, FIELDS[side][2], 0, rounds, &firsts, why);
    scored->firsts = (int)firsts;
    return good;
}

static bool record(exchange *call, const json_t *form, bool *is_new) {
    failure *why = &call->why;
    char uploader[MAX_UPLOADER_BYTES + 1];
    snprintf(uploader, sizeof uploader, "%s", json_text_at(form, "user"));
    text_mend(uploader, strlen(uploader));
    uploaded_result upload = {
        .key_id = call->key.id, .uploader = uploader, .client = json_text_at(form, "client")};
    label labels[2] = {0};
    int rounds = call->ladder.terms.settings.rounds;
    bool good =
        check_settings(form, &call->ladder.terms, why) &&
        check_client(upload.client, &call->ladder, why) &&
        read_time(form, &upload.fought_at_ms, why) &&
        read_side(form, 0, rounds, &labels[0], &upload.sides[0], why) &&
        read_side(form, 1, rounds, &labels[1], &upload.sides[1], why) &&
        (!text_equal(json_text_at(form, "fname"), json_text_at(form, "sname")) ||
         FAIL(why, FAILURE_INVALID, "a bot cannot be rated against itself")) &&
        volunteers_record(call->db, &call->ladder, (competitor[]){labels[0].name, labels[1].name},
                          &upload, is_new, why);
    free(labels[0].text);
    free(labels[1].text);
    return good;
}

/* The client takes any line with "OK" for the verdict, and the last underscore for the space. */
static bool survives_the_client(const field_member *bot) {
    return rumble_is_plain(bot->name, bot->version) && strchr(bot->version, '_') == NULL &&
           strstr(bot->name, "OK") == NULL && strstr(bot->version, "OK") == NULL;
}

/* The result is safe by now, so a failure here only costs the suggestion. */
static void append_suggestion(exchange *call) {
    failure ignored;
    ladder_view *view = view_open(call->settings->views, call->db, &call->ladder, &ignored);
    rng chance = (rng)match_secret_seed();
    size_t pair[2];
    for (int tries = 0; view != NULL && tries < SUGGESTION_TRIES &&
                        schedule_suggest(view_field(view), call->ladder.target, &chance, pair);
         tries++) {
        const field_member *one = &view_field(view)->members.items[pair[0]];
        const field_member *other = &view_field(view)->members.items[pair[1]];
        if (survives_the_client(one) && survives_the_client(other)) {
            buffer_printf(&call->body, "[%s_%s,%s_%s]\n", one->name, one->version, other->name,
                          other->version);
            break;
        }
    }
    view_close(view);
}

/* Says why, on one line. Only our own failures get an error status, which makes the client resend.
 */
static bool answer_refusal(exchange *call, const char *opening) {
    if (!failure_is_users(&call->why)) {
        return false;
    }
    text_blank_controls(call->why.message);
    buffer_printf(&call->body, "%s %s\n", opening, call->why.message);
    return rumble_answer_text(call);
}

bool handle_rumble_upload(exchange *call) {
    json_t *form = read_form(call);
    bool is_new = false;
    bool good = rumble_find_game(call, json_text_at(form, "game")) && record(call, form, &is_new);
    /* A melee arrives as 45 pairs, and a suggestion for each would crowd out the even draws. */
    int entrants = call->ladder.terms.entrants;
    if (good && is_new && match_secret_seed() % (entrants * (entrants - 1) / 2) == 0) {
        append_suggestion(call);
    }
    if (good) {
        buffer_printf(&call->body, "OK. %s vs %s %s %s\n", json_text_at(form, "fname"),
                      json_text_at(form, "sname"), is_new ? "added to" : "is already in",
                      call->ladder.slug);
    }
    json_decref(form);
    return good ? rumble_answer_text(call) : answer_refusal(call, "OK. Not counted:");
}

/* Either of the name and the version may hold underscores, so each is tried as the space. */
static bool retire(exchange *call, char *text) {
    failure_set(&call->why, FAILURE_NOT_FOUND, "name must be NAME_VERSION");
    for (char *gap = strpbrk(text, "_ "); gap != NULL && call->why.kind == FAILURE_NOT_FOUND;
         gap = strpbrk(gap + 1, "_ ")) {
        *gap = '\0';
        if (volunteers_retire(call->db, &call->ladder, (competitor){text, gap + 1}, &call->why)) {
            buffer_printf(&call->body, "OK. %s %s retired from %s\n", text, gap + 1,
                          call->ladder.slug);
            return true;
        }
        *gap = '_';
    }
    return false;
}

bool handle_rumble_removal(exchange *call) {
    json_t *form = read_form(call);
    char *name = text_format("%.*s", PACKAGE_MAX_NAME_BYTES + PACKAGE_MAX_VERSION_BYTES + 2,
                             json_text_at(form, "name"));
    text_mend(name, strlen(name));
    bool good = rumble_find_game(call, json_text_at(form, "game")) && retire(call, name);
    free(name);
    json_decref(form);
    return good ? rumble_answer_text(call) : answer_refusal(call, "ERROR.");
}
