#include "bots/claims.h"

#include "archive/package.h"
#include "base/text.h"
#include "bots/claims.sql.h"
#include "db/sql.h"
#include "http/lists.h"
#include "policy/visibility.h"

enum { MAX_PENDING_CLAIMS = 50 };

static json_t *list_claims(http_request *req, int64_t id, const char *state, db_page page) {
    return sql_take_list(SQL(req->db, &req->why, SQL_LIST_CLAIMS, sql_reader(&req->who), sql_id(id),
                             sql_text(state), sql_id(page.after), sql_int(page.limit)));
}

static bool respond_with_claim(http_request *req, int status, int64_t id) {
    json_t *found = list_claims(req, id, NULL, (db_page){.limit = id > 0});
    return respond_json(req, status, list_first(req, found, "claim"));
}

static bool check_claimable(http_request *req, const char *name, bool is_package) {
    sql_rows *rows = SQL(req->db, &req->why, SQL_CHECK_CLAIM, sql_int(req->who.account_id),
                         sql_folded(name), sql_bool(is_package));
    sql_row row = {rows, 0};
    bool good =
        rows != NULL &&
        (row_bool(row, "has_names") ||
         FAIL(&req->why, FAILURE_INVALID,
              "no admin holds %s \"%s\"; a claim is for imported names, written without a version",
              is_package ? "a name in the package" : "the name", name)) &&
        (row_int64(row, "pending") < MAX_PENDING_CLAIMS ||
         FAIL_AS(&req->why, CODE_QUOTA_EXCEEDED, "you have %d claims that await an answer",
                 MAX_PENDING_CLAIMS));
    sql_free(rows);
    return good;
}

/* Asking again changes only the note. */
static bool handle_add_claim(http_request *req) {
    static const char *const FIELDS[] = {"name", "package", "note", NULL};
    bool is_package = json_field(req->json, "package") != NULL;
    const char *name = NULL;
    const char *note = "";
    int64_t id = 0;
    return json_check_fields(req->json, FIELDS, &req->why) &&
           (is_package != (json_field(req->json, "name") != NULL) ||
            FAIL(&req->why, FAILURE_INVALID, "say what you claim: either a name or a package")) &&
           json_read_short_text(req->json, is_package ? "package" : "name", PACKAGE_MAX_NAME_BYTES,
                                &name, &req->why) &&
           json_read_short_text(req->json, "note", 1000, &note, &req->why) &&
           check_claimable(req, name, is_package) &&
           sql_take_int(SQL(req->db, &req->why, SQL_ADD_CLAIM, sql_int(req->who.account_id),
                            sql_text(name), sql_folded(name), sql_bool(is_package), sql_text(note)),
                        "id", &id) &&
           respond_with_claim(req, MHD_HTTP_CREATED, id);
}

static json_t *read_claims(http_request *req, db_page page) {
    static const char *const STATES[] = {"pending", "approved", "refused", NULL};
    const char *state = request_parameter(req, "state");
    bool is_known = state == NULL || text_is_among(state, STATES) ||
                    FAIL_AS(&req->why, CODE_MALFORMED,
                            "state must be pending, approved or refused, not \"%.80s\"", state);
    return is_known ? list_claims(req, 0, state, page) : NULL;
}

static bool handle_list_claims(http_request *req) {
    return respond_list(req, read_claims, NULL);
}

static bool decide(http_request *req, const char *state) {
    sql_rows *rows = SQL(req->db, &req->why, SQL_LOCK_CLAIM, sql_int(req->ids[0]));
    const char *earlier = sql_count(rows) == 0 ? NULL : row_text((sql_row){rows, 0}, "state");
    bool is_open = rows != NULL &&
                   (earlier != NULL || FAIL(&req->why, FAILURE_NOT_FOUND, "there is no claim %lld",
                                            (long long)req->ids[0])) &&
                   (text_equal(earlier, "pending") ||
                    FAIL(&req->why, FAILURE_CONFLICT, "that claim has been %s already", earlier));
    sql_free(rows);
    return is_open && sql_done(SQL(req->db, &req->why, SQL_DECIDE_CLAIM, sql_int(req->ids[0]),
                                   sql_text(state)));
}

static bool handle_approve_claim(http_request *req) {
    bool has_given = false;
    return decide(req, "approved") &&
           sql_done(SQL(req->db, &req->why, SQL_LOCK_CLAIMED_NAMES, sql_int(req->ids[0]))) &&
           sql_take_any(SQL(req->db, &req->why, SQL_GIVE_CLAIMED_NAMES, sql_int(req->ids[0])),
                        &has_given) &&
           (has_given || FAIL(&req->why, FAILURE_CONFLICT,
                              "its names have gone to another author since it was made")) &&
           respond_with_claim(req, MHD_HTTP_OK, req->ids[0]);
}

static bool handle_refuse_claim(http_request *req) {
    return decide(req, "refused") && respond_with_claim(req, MHD_HTTP_OK, req->ids[0]);
}

// clang-format off
const route CLAIM_ROUTES[] = {
    {"POST", API_PREFIX "/claims",           handle_add_claim,     ACTION_USE_ACCOUNT, .body = BODY_JSON},
    {"GET",  API_PREFIX "/claims",           handle_list_claims,   ACTION_USE_ACCOUNT,
     .parameters = {"state", PAGE_PARAMETERS}},
    {"POST", API_PREFIX "/claims/#/approve", handle_approve_claim, .action = ACTION_ADMINISTER},
    {"POST", API_PREFIX "/claims/#/refuse",  handle_refuse_claim,  .action = ACTION_ADMINISTER},
    {0},
};
// clang-format on
