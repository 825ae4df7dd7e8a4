#include "rumble/keys.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "accounts/tokens.h"
#include "archive/package.h"
#include "base/text.h"
#include "db/sql.h"
#include "http/lists.h"
#include "play/settings.h"
#include "rumble/keys.sql.h"

#define WORD "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_."

static bool consists_of(const char *text, const char *characters, size_t max_length) {
    size_t length = strlen(text);
    return length > 0 && length <= max_length && strspn(text, characters) == length;
}

bool rumble_is_plain(const char *name, const char *version) {
    return consists_of(name, WORD, PACKAGE_MAX_NAME_BYTES) &&
           consists_of(version, WORD "-", PACKAGE_MAX_VERSION_BYTES);
}

char *rumble_url(const http_request *req, const char *key) {
    char *site = request_site_url(req);
    char *url = text_format("%s/rumble/%s", site, key);
    free(site);
    return url;
}

void rumble_write_time(const json_t *timestamp, char out[RUMBLE_TIME_BYTES]) {
    const char *text =
        json_is_string(timestamp) ? json_string_value(timestamp) : "1970-01-01T00:00:00";
    snprintf(out, RUMBLE_TIME_BYTES, "%.10s %.8s", text, text + strlen("2030-01-31T"));
}

bool rumble_answer_text(http_request *req) {
    req->status = MHD_HTTP_OK;
    req->content_type = "text/plain; charset=utf-8";
    return true;
}

/* From then on the ladder shares files. */
static json_t *add_rumble_key(database *db, const ladder_record *root, const char *secret,
                              const char *note, failure *why) {
    sql_digest digest;
    return sql_take_object(SQL(db, why, SQL_ADD_RUMBLE_KEY, sql_int(root->id),
                               sql_hashed(secret, &digest), sql_text(note)));
}

/* Newest first. */
static json_t *list_rumble_keys(database *db, const ladder_record *root, db_page page,
                                failure *why) {
    return sql_take_list(SQL(db, why, SQL_LIST_RUMBLE_KEYS, sql_int(root->id), sql_id(page.after),
                             sql_int(page.limit)));
}

/* Its results stay, until they are voided. */
static bool revoke_rumble_key(database *db, const ladder_record *root, int64_t id, failure *why) {
    bool found = false;
    return sql_take_any(SQL(db, why, SQL_REVOKE_RUMBLE_KEY, sql_int(root->id), sql_int(id)),
                        &found) &&
           (found || FAIL(why, FAILURE_NOT_FOUND, "%s has no key %lld", root->slug, (long long)id));
}

bool rumble_identify(http_request *req) {
    sql_digest digest;
    sql_rows *rows = SQL(req->db, &req->why, SQL_FIND_KEY, sql_hashed(req->word, &digest));
    req->who.key_ladder_id = sql_count(rows) == 0 ? 0 : row_int64((sql_row){rows, 0}, "ladder_id");
    return sql_take_int(rows, "id", &req->who.key_id) &&
           (req->who.key_id != 0 ||
            FAIL(&req->why, FAILURE_FORBIDDEN, "the key is unknown, or has been revoked"));
}

bool rumble_get_game(http_request *req, const char *game, ladder_record *ladder) {
    bool found =
        ladder_get(req->db, game, game == NULL ? req->who.key_ladder_id : 0, ladder, &req->why);
    if (found ? ladder->root_id != req->who.key_ladder_id : req->why.kind == FAILURE_NOT_FOUND) {
        return FAIL(&req->why, FAILURE_NOT_FOUND, "this key serves no ladder called \"%.80s\"",
                    game == NULL ? "" : game);
    }
    return found;
}

static bool check_takes_uploads(const ladder_record *ladder, failure *why) {
    if (ladder->id != ladder->root_id) {
        return FAIL(why, FAILURE_CONFLICT, "%s is a weight class; its parent's keys serve it",
                    ladder->slug);
    }
    return ladder->terms.settings.rules == RULES_CLASSIC ||
           FAIL(why, FAILURE_CONFLICT, "only a ladder with classic rules takes uploaded results");
}

static bool handle_add_rumble_key(http_request *req) {
    ladder_record ladder;
    if (!ladder_lock_requested(req, &ladder)) {
        return false;
    }
    static const char *const FIELDS[] = {"note", NULL};
    const char *note = "";
    char *key = secret_make("rumble");
    char *url = rumble_url(req, key);
    bool good =
        json_check_fields(req->json, FIELDS, &req->why) &&
        json_read_short_text(req->json, "note", NOTE_MAX_BYTES, &note, &req->why) &&
        check_takes_uploads(&ladder, &req->why) &&
        respond_with_secret(
            req, MHD_HTTP_CREATED, add_rumble_key(req->db, &ladder, key, note, &req->why),
            json_pack("{ss s{ss+ ss+ ss+ ss+}}", "key", key, "client_settings", "PARTICIPANTSURL",
                      url, "/Participants", "RATINGS.URL", url, "/RatingsFile", "RESULTSURL", url,
                      "/UploadedResults", "UPDATEBOTSURL", url, "/RemoveOldParticipant"));
    free(url);
    free(key);
    return good;
}

static json_t *read_rumble_keys(http_request *req, db_page page) {
    ladder_record ladder;
    if (!ladder_get_requested(req, &ladder)) {
        return NULL;
    }
    return list_rumble_keys(req->db, &ladder, page, &req->why);
}

static bool handle_list_rumble_keys(http_request *req) {
    return respond_list(req, read_rumble_keys, NULL);
}

static bool handle_revoke_rumble_key(http_request *req) {
    ladder_record ladder;
    if (!ladder_lock_requested(req, &ladder)) {
        return false;
    }
    return revoke_rumble_key(req->db, &ladder, req->ids[0], &req->why) && respond_nothing(req);
}

// clang-format off
const route RUMBLE_KEY_ROUTES[] = {
    {"POST",   API_PREFIX "/ladders/*/rumble-keys",   handle_add_rumble_key,   ACTION_ADMINISTER,
     .body = BODY_OPTIONS},
    {"GET",    API_PREFIX "/ladders/*/rumble-keys",   handle_list_rumble_keys, ACTION_ADMINISTER,
     .parameters = {PAGE_PARAMETERS}},
    {"DELETE", API_PREFIX "/ladders/*/rumble-keys/#", handle_revoke_rumble_key,
     .action = ACTION_ADMINISTER},
    {0},
};
// clang-format on
