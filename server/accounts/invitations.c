#include "accounts/invitations.h"

#include <stdlib.h>

#include "accounts/invitations.sql.h"
#include "accounts/tokens.h"
#include "base/clock.h"
#include "db/sql.h"
#include "http/lists.h"

enum { INVITATION_DAYS = 14 };

/* The code follows the #, which a browser sends to no server and no log. */
static json_t *secrets_json(const http_request *req, invitation_scope scope, const char *code) {
    char *site = request_site_url(req);
    json_t *link = scope.slug == NULL ? json_sprintf("%s/join#%s", site, code)
                                      : json_sprintf("%s/join/%s#%s", site, scope.slug, code);
    free(site);
    return json_pack("{ss so}", "invitation", code, "link", link);
}

bool invitation_answer_new(http_request *req, invitation_scope scope) {
    static const char *const FIELDS[] = {"note", "expires_at", NULL};
    const char *note = "";
    int64_t expires_at_ms = clock_timestamp_ms() + INVITATION_DAYS * 24 * 3600 * 1000LL;
    char *code = secret_make("invitation");
    sql_digest digest;
    bool good = json_check_fields(req->json, FIELDS, &req->why) &&
                json_read_short_text(req->json, "note", NOTE_MAX_BYTES, &note, &req->why) &&
                token_read_expiry(req, &expires_at_ms) &&
                respond_with_secret(
                    req, MHD_HTTP_CREATED,
                    sql_take_object(SQL(req->db, &req->why, SQL_ADD_INVITATION,
                                        sql_hashed(code, &digest), sql_text(note),
                                        sql_time(expires_at_ms), sql_id(scope.tournament_id))),
                    secrets_json(req, scope, code));
    free(code);
    return good;
}

bool invitation_answer_list(http_request *req, invitation_scope scope) {
    db_page page;
    return paging_read(req, PAGE_DEFAULT_LIMIT, &page) &&
           respond_keyed_page(req, page,
                              sql_take_list(SQL(req->db, &req->why, SQL_LIST_INVITATIONS,
                                                sql_id(scope.tournament_id), sql_id(page.after),
                                                sql_int(page.limit))));
}

bool invitation_answer_revoked(http_request *req, invitation_scope scope) {
    bool found = false;
    return sql_take_any(SQL(req->db, &req->why, SQL_DELETE_INVITATION, sql_int(req->ids[0]),
                            sql_id(scope.tournament_id)),
                        &found) &&
           (found || FAIL(&req->why, FAILURE_NOT_FOUND, "there is no invitation %lld",
                          (long long)req->ids[0])) &&
           respond_nothing(req);
}

bool invitation_use(http_request *req, const char *code, int64_t account_id,
                    int64_t tournament_id) {
    sql_digest digest;
    sql_rows *rows = SQL(req->db, &req->why, SQL_USE_INVITATION, sql_hashed(code, &digest),
                         sql_int(account_id), sql_id(tournament_id));
    bool good =
        rows != NULL &&
        (sql_count(rows) > 0 ||
         FAIL(&req->why, FAILURE_FORBIDDEN,
              "the invitation is unknown, used, revoked or past its date")) &&
        (row_int64((sql_row){rows, 0}, "others") < MAX_MEMBERS ||
         FAIL(&req->why, FAILURE_CONFLICT, "the tournament is full, with %d members", MAX_MEMBERS));
    sql_free(rows);
    return good;
}

static bool handle_add_invitation(http_request *req) {
    return invitation_answer_new(req, (invitation_scope){0});
}

static bool handle_list_invitations(http_request *req) {
    return invitation_answer_list(req, (invitation_scope){0});
}

static bool handle_delete_invitation(http_request *req) {
    return invitation_answer_revoked(req, (invitation_scope){0});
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
