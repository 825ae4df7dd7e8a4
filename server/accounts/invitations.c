#include "accounts/invitations.h"

#include <stdlib.h>

#include "accounts/invitations.sql.h"
#include "accounts/tokens.h"
#include "base/clock.h"
#include "db/sql.h"
#include "http/lists.h"

enum { INVITATION_DAYS = 14 };

static json_t *add_invitation(database *db, const char *code, const char *note,
                              int64_t expires_at_ms, failure *why) {
    sql_digest digest;
    return sql_take_object(SQL(db, why, SQL_ADD_INVITATION, sql_hashed(code, &digest),
                               sql_text(note), sql_time(expires_at_ms)));
}

static bool delete_invitation(database *db, int64_t id, failure *why) {
    bool found = false;
    return sql_take_any(SQL(db, why, SQL_DELETE_INVITATION, sql_int(id)), &found) &&
           (found || FAIL(why, FAILURE_NOT_FOUND, "there is no invitation %lld", (long long)id));
}

static bool handle_add_invitation(http_request *req) {
    static const char *const FIELDS[] = {"note", "expires_at", NULL};
    const char *note = "";
    int64_t expires_at_ms = clock_timestamp_ms() + INVITATION_DAYS * 24 * 3600 * 1000LL;
    char *code = secret_make("invitation");
    bool good = json_check_fields(req->json, FIELDS, &req->why) &&
                json_read_short_text(req->json, "note", NOTE_MAX_BYTES, &note, &req->why) &&
                token_read_expiry(req, &expires_at_ms) &&
                (req->settings->registration != REGISTRATION_CLOSED ||
                 FAIL(&req->why, FAILURE_CONFLICT,
                      "registration is closed; start the server with --registration invitation")) &&
                respond_with_secret(req, MHD_HTTP_CREATED,
                                    add_invitation(req->db, code, note, expires_at_ms, &req->why),
                                    json_pack("{ss}", "invitation", code));
    free(code);
    return good;
}

static json_t *read_invitations(http_request *req, db_page page) {
    return sql_take_list(
        SQL(req->db, &req->why, SQL_LIST_INVITATIONS, sql_id(page.after), sql_int(page.limit)));
}

static bool handle_list_invitations(http_request *req) {
    return respond_list(req, read_invitations, NULL);
}

static bool handle_delete_invitation(http_request *req) {
    return delete_invitation(req->db, req->ids[0], &req->why) && respond_nothing(req);
}

// clang-format off
const route INVITATION_ROUTES[] = {
    {"POST",   API_PREFIX "/invitations",   handle_add_invitation,    ACTION_ADMINISTER,
     .body = BODY_OPTIONS},
    {"GET",    API_PREFIX "/invitations",   handle_list_invitations,  ACTION_ADMINISTER,
     .parameters = {PAGE_PARAMETERS}},
    {"DELETE", API_PREFIX "/invitations/#", handle_delete_invitation, .action = ACTION_ADMINISTER},
    {0},
};
// clang-format on
