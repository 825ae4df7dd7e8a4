#include "rumble/uploads.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "archive/package.h"
#include "base/clock.h"
#include "base/rng.h"
#include "base/text.h"
#include "engine/setup.h"
#include "ladders/ladder_copy.h"
#include "ladders/ladders.h"
#include "ladders/results.h"
#include "play/competition_rules.h"
#include "play/settings.h"
#include "rating/field.h"
#include "rating/pairing.h"
#include "rating/release.h"
#include "rating/suggestion.h"
#include "rumble/keys.h"
#include "rumble/volunteers.h"

enum { MAX_SCORE = 1000000000, MAX_UPLOADER_BYTES = 100, SUGGESTION_TRIES = 5 };

#define DAY_MS (24 * 3600 * 1000LL)

/*
 * The stock client encodes nothing, so an "&" in its user's name arrives as it is. That field comes
 * before those that matter, which is why the last of two with one name counts.
 */
static json_t *read_form(http_request *req) {
    json_t *form = json_object();
    char *rest = buffer_text(&req->content);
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

static bool record(http_request *req, const ladder_record *ladder, const json_t *form,
                   bool *is_new) {
    failure *why = &req->why;
    char uploader[MAX_UPLOADER_BYTES + 1];
    snprintf(uploader, sizeof uploader, "%s", json_text_at(form, "user"));
    text_mend(uploader, strlen(uploader));
    uploaded_result upload = {
        .key_id = req->who.key_id, .uploader = uploader, .client = json_text_at(form, "client")};
    label labels[2] = {0};
    int rounds = ladder->terms.settings.rounds;
    bool good =
        check_settings(form, &ladder->terms, why) && check_client(upload.client, ladder, why) &&
        read_time(form, &upload.fought_at_ms, why) &&
        read_side(form, 0, rounds, &labels[0], &upload.sides[0], why) &&
        read_side(form, 1, rounds, &labels[1], &upload.sides[1], why) &&
        (!text_equal(json_text_at(form, "fname"), json_text_at(form, "sname")) ||
         FAIL(why, FAILURE_INVALID, "a bot cannot be rated against itself")) &&
        volunteer_record(req->db, &req->who, ladder, (competitor[]){labels[0].name, labels[1].name},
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
static void append_suggestion(http_request *req, const ladder_record *ladder) {
    failure ignored;
    ladder_copy *copy = ladder_copy_open(req->db, ladder, &ignored);
    rng chance = (rng)match_secret_seed();
    if (copy == NULL) {
        return;
    }
    schedule_request request = {ladder_copy_field(copy), ladder_copy_recent_forecast(copy),
                                ladder->terms.entrants, .target = ladder->target};
    size_t pair[2];
    for (int tries = 0; tries < SUGGESTION_TRIES && suggest_pair(&request, &chance, pair);
         tries++) {
        const field_member *one = &ladder_copy_field(copy)->members.items[pair[0]];
        const field_member *other = &ladder_copy_field(copy)->members.items[pair[1]];
        if (survives_the_client(one) && survives_the_client(other)) {
            buffer_printf(&req->body, "[%s_%s,%s_%s]\n", one->name, one->version, other->name,
                          other->version);
            break;
        }
    }
    ladder_copy_close(copy);
}

/*
 * Says why, on one line. Only our own failures get an error status, which makes the client resend.
 */
static bool answer_refusal(http_request *req, const char *opening) {
    if (!failure_is_users(&req->why)) {
        return false;
    }
    text_blank_controls(req->why.message);
    buffer_printf(&req->body, "%s %s\n", opening, req->why.message);
    return rumble_answer_text(req);
}

static bool lock_game(http_request *req, const json_t *form, ladder_record *ladder) {
    return rumble_get_game(req, json_text_at(form, "game"), ladder) &&
           ladder_lock_for_change(req->db, NULL, ladder->id, ladder, &req->why);
}

static bool handle_rumble_upload(http_request *req) {
    json_t *form = read_form(req);
    bool is_new = false;
    ladder_record ladder = {0};
    bool good = request_end_transaction(req, lock_game(req, form, &ladder) &&
                                                 record(req, &ladder, form, &is_new));
    /* A melee arrives as 45 pairs, and a suggestion for each would crowd out the even draws. */
    int entrants = ladder.terms.entrants;
    if (good && is_new && match_secret_seed() % (entrants * (entrants - 1) / 2) == 0) {
        append_suggestion(req, &ladder);
    }
    if (good) {
        buffer_printf(&req->body, "OK. %s vs %s %s %s\n", json_text_at(form, "fname"),
                      json_text_at(form, "sname"), is_new ? "added to" : "is already in",
                      ladder.slug);
    }
    json_decref(form);
    return good ? rumble_answer_text(req) : answer_refusal(req, "OK. Not counted:");
}

/* Either of the name and the version may hold underscores, so each is tried as the space. */
static bool retire(http_request *req, const ladder_record *ladder, char *text) {
    failure_set(&req->why, FAILURE_NOT_FOUND, "name must be NAME_VERSION");
    for (char *gap = strpbrk(text, "_ "); gap != NULL && req->why.kind == FAILURE_NOT_FOUND;
         gap = strpbrk(gap + 1, "_ ")) {
        *gap = '\0';
        if (volunteer_retire(req, ladder, (competitor){text, gap + 1})) {
            buffer_printf(&req->body, "OK. %s %s retired from %s\n", text, gap + 1, ladder->slug);
            return true;
        }
        *gap = '_';
    }
    return false;
}

static bool handle_rumble_removal(http_request *req) {
    json_t *form = read_form(req);
    char *name = text_format("%.*s", PACKAGE_MAX_NAME_BYTES + PACKAGE_MAX_VERSION_BYTES + 2,
                             json_text_at(form, "name"));
    text_mend(name, strlen(name));
    ladder_record ladder;
    bool good =
        request_end_transaction(req, lock_game(req, form, &ladder) && retire(req, &ladder, name));
    free(name);
    json_decref(form);
    return good ? rumble_answer_text(req) : answer_refusal(req, "ERROR.");
}

// clang-format off
const route RUMBLE_UPLOAD_ROUTES[] = {
    {"POST", "/rumble/*/UploadedResults",      handle_rumble_upload,  ACTION_USE_KEY,
     .is_lenient = true},
    {"POST", "/rumble/*/RemoveOldParticipant", handle_rumble_removal, ACTION_USE_KEY,
     .is_lenient = true},
    {0},
};
// clang-format on
