#include "accounts/tokens.h"

#include <sodium.h>
#include <stdlib.h>

#include "accounts/accounts.h"
#include "accounts/passwords.h"
#include "accounts/tokens.sql.h"
#include "base/clock.h"
#include "base/text.h"
#include "db/sql.h"
#include "http/lists.h"
#include "http/work_queue.h"
#include "policy/visibility.h"

enum { TOKENS_PER_ACCOUNT = 100 };

static const char *const KIND_NAMES[] = {"api", "session", "link"};

char *secret_make(const char *prefix) {
    uint8_t random[20];
    char hex[2 * sizeof random + 1];
    randombytes_buf(random, sizeof random);
    return text_format("%s_%s", prefix, sodium_bin2hex(hex, sizeof hex, random, sizeof random));
}

bool token_find(database *db, token_kind kind, const char *secret, caller *who, failure *why) {
    sql_digest digest;
    sql_rows *rows =
        SQL(db, why, SQL_FIND_TOKEN, sql_hashed(secret, &digest), sql_text(KIND_NAMES[kind]));
    sql_row row = {rows, 0};
    *who = (caller){0};
    if (sql_count(rows) > 0) {
        *who = (caller){.account_id = row_int64(row, "account_id"),
                        .is_admin = row_bool(row, "is_admin"),
                        .is_organiser = row_bool(row, "is_organiser"),
                        .token_id = row_int64(row, "id"),
                        .is_session = kind == TOKEN_SESSION};
    }
    if (sql_count(rows) > 0 && !row_bool(row, "used_lately") && !db_is_transaction(db)) {
        failure ignored; /* a database that cannot be written must still let readers in */
        sql_free(SQL(db, &ignored, SQL_NOTE_TOKEN_USE, sql_int(who->token_id)));
    }
    return sql_done(rows);
}

static bool make_room(database *db, const new_token *token, failure *why) {
    int64_t count = 0;
    return sql_take_int(SQL(db, why, SQL_FORGET_OLD_SESSIONS, sql_int(token->account_id),
                            sql_int(TOKENS_PER_ACCOUNT - 1)),
                        "count", &count) &&
           (token->kind != TOKEN_API || count < TOKENS_PER_ACCOUNT ||
            FAIL(why, FAILURE_FORBIDDEN, "an account may have %d tokens; revoke one first",
                 TOKENS_PER_ACCOUNT));
}

bool token_revoke(database *db, const caller *who, int64_t id, failure *why) {
    bool found = false;
    return sql_take_any(SQL(db, why, SQL_REVOKE_TOKEN, sql_reader(who), sql_int(id)), &found) &&
           (found || FAIL(why, FAILURE_NOT_FOUND, "there is no token %lld", (long long)id));
}

bool token_set_admin(database *db, const char *secret, bool replace, bool *was_set, failure *why) {
    sql_digest digest;
    return sql_take_any(SQL(db, why, SQL_SET_ADMIN_TOKEN, sql_hashed(secret, &digest),
                            sql_bool(replace), sql_int(FIRST_ADMIN_ID)),
                        was_set);
}

json_t *token_add(database *transaction, const new_token *token, failure *why) {
    if (!account_lock(transaction, token->account_id, why) || !make_room(transaction, token, why)) {
        return NULL;
    }
    sql_digest digest;
    sql_rows *rows = SQL(transaction, why, SQL_ADD_TOKEN, sql_int(token->account_id),
                         sql_text(KIND_NAMES[token->kind]), sql_text(token->name),
                         sql_hashed(token->secret, &digest), sql_time(token->expires_at_ms));
    if (rows == NULL && why->code == CODE_DUPLICATE) {
        failure_set(why, FAILURE_CONFLICT, "the account already has a token \"%s\"", token->name);
    }
    return sql_take_object(rows);
}

bool token_identify_by_password(http_request *req, int64_t *account_id) {
    const char *name = json_string_value(json_field(req->json, "account"));
    const char *password = json_string_value(json_field(req->json, "password"));
    if (name == NULL || password == NULL) {
        return FAIL(&req->why, FAILURE_INVALID, "account and password must both be given, as text");
    }
    account_record account;
    if (!account_find(req->db, name, &account, &req->why)) {
        return false;
    }
    *account_id = account.id;
    if (!password_matches(account.password_hash, password)) {
        return FAIL_AS(&req->why, CODE_WRONG_PASSWORD, "the account or the password is wrong");
    }
    if (account.is_admin && !account.disabled) { /* for the audit trail */
        req->who.account_id = account.id;
        req->who.is_admin = true;
    }
    return !account.disabled || FAIL(&req->why, FAILURE_FORBIDDEN, "the account is disabled");
}

bool token_read_expiry(http_request *req, int64_t *expires_at_ms) {
    return json_read_time(req->json, "expires_at", expires_at_ms, &req->why) &&
           (*expires_at_ms == 0 || *expires_at_ms > clock_timestamp_ms() ||
            FAIL(&req->why, FAILURE_INVALID, "expires_at must lie in the future"));
}

/* The caller; whoever's password this is; or whom an admin names. */
static bool find_holder(http_request *req, int64_t *account_id) {
    const char *name = NULL;
    if (json_field(req->json, "password") != NULL) {
        return token_identify_by_password(req, account_id) &&
               request_authorize(req, (policy_facts){.has_proof = true});
    }
    account_record named = {.id = req->who.account_id};
    if (!json_read_text(req->json, "account", &name, &req->why) ||
        (name != NULL && !account_find(req->db, name, &named, &req->why))) {
        return false;
    }
    *account_id = named.id;
    return request_authorize(req, (policy_facts){.owner_id = named.id}) &&
           (named.id != 0 ||
            FAIL(&req->why, FAILURE_INVALID, "there is no account \"%.80s\"", name));
}

static bool handle_add_token(http_request *req) {
    static const char *const FIELDS[] = {"name", "expires_at", "account", "password", NULL};
    char *secret = secret_make("tankard");
    new_token token = {TOKEN_API, .name = "", .secret = secret};
    bool good =
        json_check_fields(req->json, FIELDS, &req->why) && find_holder(req, &token.account_id) &&
        json_read_short_text(req->json, "name", NOTE_MAX_BYTES, &token.name, &req->why) &&
        (token.name[0] != '\0' ||
         FAIL(&req->why, FAILURE_INVALID, "name is missing; it says what the token is for")) &&
        token_read_expiry(req, &token.expires_at_ms) &&
        respond_with_secret(req, MHD_HTTP_CREATED, token_add(req->db, &token, &req->why),
                            json_pack("{ss}", "token", secret));
    free(secret);
    return good;
}

static json_t *read_tokens(http_request *req, db_page page) {
    return sql_take_list(SQL(req->db, &req->why, SQL_LIST_TOKENS, sql_reader(&req->who),
                             sql_id(page.after), sql_int(page.limit)));
}

static bool handle_list_tokens(http_request *req) {
    return respond_list(req, read_tokens, NULL);
}

static bool handle_revoke_token(http_request *req) {
    return token_revoke(req->db, &req->who, req->ids[0], &req->why) && respond_nothing(req);
}

// clang-format off
const route TOKEN_ROUTES[] = {
    {"POST",   API_PREFIX "/tokens",   handle_add_token,    ACTION_ADD_TOKEN,
     .body = BODY_JSON, .cost = COST_PASSWORD},
    {"GET",    API_PREFIX "/tokens",   handle_list_tokens,  ACTION_USE_ACCOUNT,
     .parameters = {PAGE_PARAMETERS}},
    {"DELETE", API_PREFIX "/tokens/#", handle_revoke_token, .action = ACTION_USE_ACCOUNT},
    {0},
};
// clang-format on
