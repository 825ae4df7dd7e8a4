#include "accounts/accounts.h"

#include <stdio.h>
#include <stdlib.h>

#include "accounts/accounts.sql.h"
#include "accounts/invitations.h"
#include "archive/roster_file.h"
#include "base/text.h"
#include "db/sql.h"
#include "http/lists.h"
#include "http/work_queue.h"

#define PERSON_FIELDS "display_name", "email"
#define ADMIN_FIELDS "role", "disabled", "quota_bots", "quota_storage_mb", "quota_matches"

bool account_find(database *db, const char *name, account_record *found, failure *why) {
    sql_rows *rows = SQL(db, why, SQL_FIND_ACCOUNT, sql_text(name), sql_folded(name));
    *found = (account_record){0};
    if (sql_count(rows) > 0) {
        sql_row row = {rows, 0};
        found->id = row_int64(row, "id");
        found->disabled = row_bool(row, "disabled");
        found->is_admin = row_bool(row, "is_admin");
        snprintf(found->password_hash, sizeof found->password_hash, "%s", row_text(row, "hash"));
    }
    return sql_done(rows);
}

/* A name that is taken is a conflict. */
static bool add_account(database *db, const char *name, int64_t *id, failure *why) {
    return sql_take_int(SQL(db, why, SQL_ADD_ACCOUNT, sql_text(name)), "id", id) &&
           (*id != 0 || FAIL(why, FAILURE_CONFLICT, "the name %s is taken", name));
}

/*
 * `changes` has some of the columns, already checked. A quota that is null goes back to the usual.
 */
static bool change_account(database *db, int64_t id, json_t *changes, failure *why) {
    return sql_done(SQL(db, why, SQL_CHANGE_ACCOUNT, sql_int(id), sql_json(json_incref(changes))));
}

static bool check_room(int64_t used, int64_t limit, const char *unit, failure *why) {
    return used <= limit ||
           FAIL_AS(why, CODE_QUOTA_EXCEEDED,
                   "that would make %lld %s, past your quota of %lld; an admin can "
                   "raise it",
                   (long long)used, unit, (long long)limit);
}

static json_t *list_accounts(http_request *req, int64_t id, db_page page) {
    quota usual = req->settings->usual_quota;
    return sql_take_list(SQL(req->db, &req->why, SQL_LIST_ACCOUNTS, sql_id(id), sql_int(usual.bots),
                             sql_int(usual.storage_mb), sql_int(usual.matches), sql_id(page.after),
                             sql_int(page.limit)));
}

json_t *account_present(http_request *req, int64_t id) {
    return list_first(req, list_accounts(req, id, ONE_ITEM), "account");
}

bool account_lock(database *transaction, int64_t id, failure *why) {
    return sql_done(SQL(transaction, why, SQL_LOCK_ACCOUNTS, sql_int(id), sql_int(id)));
}

static bool has_quota(const http_request *req) {
    return !policy_allows(&req->who, ACTION_EXCEED_QUOTA, NO_FACTS);
}

bool quota_lock(http_request *req) {
    return !has_quota(req) || account_lock(req->db, req->who.account_id, &req->why);
}

bool quota_check_bots(http_request *req) {
    if (!has_quota(req)) {
        return true;
    }
    json_t *account = account_present(req, req->who.account_id);
    bool fits =
        account != NULL &&
        (json_field(account, "quota_bots") == NULL ||
         (check_room(json_integer_at(account, "used_bots"), json_integer_at(account, "quota_bots"),
                     "bots", &req->why) &&
          check_room((json_integer_at(account, "used_storage_bytes") + (1 << 20) - 1) >> 20,
                     json_integer_at(account, "quota_storage_mb"), "MiB of uploads", &req->why)));
    json_decref(account);
    return fits;
}

bool quota_check_matches(http_request *req, int64_t more) {
    if (!has_quota(req)) {
        return true;
    }
    json_t *account = quota_lock(req) ? account_present(req, req->who.account_id) : NULL;
    bool fits = account != NULL && (json_field(account, "quota_matches") == NULL ||
                                    check_room(json_integer_at(account, "used_matches") + more,
                                               json_integer_at(account, "quota_matches"),
                                               "waiting matches", &req->why));
    json_decref(account);
    return fits;
}

/* An author is not told whether another's account exists. */
static bool authorize_named(http_request *req, account_record *account) {
    return account_find(req->db, req->word, account, &req->why) &&
           request_authorize(req, (policy_facts){.owner_id = account->id}) &&
           (account->id != 0 ||
            FAIL(&req->why, FAILURE_NOT_FOUND, "there is no account \"%s\"", req->word));
}

static bool check_admin_fields(http_request *req, int64_t id, json_t *changes) {
    static const char *const FIELDS[] = {ADMIN_FIELDS, NULL};
    static const char *const ROLES[] = {"admin", "organiser", "author", NULL};
    const char *role = NULL;
    bool disabled = false;
    bool good = json_read_choice(req->json, "role", ROLES, &role, &req->why) &&
                json_read_bool(req->json, "disabled", &disabled, &req->why);
    for (const char *const *field = FIELDS; good && *field != NULL; field++) {
        json_t *value = json_object_get(req->json, *field);
        int amount = 0;
        bool is_quota = text_starts_with(*field, "quota_") && !json_is_null(value);
        good =
            value == NULL ||
            ((policy_allows(&req->who, ACTION_ADMINISTER, NO_FACTS) ||
              FAIL(&req->why, FAILURE_FORBIDDEN, "only an admin sets %s", *field)) &&
             (!is_quota || json_read_range(req->json, *field, 0, INT32_MAX, &amount, &req->why)));
        if (good && value != NULL) {
            json_object_set_new(changes, *field,
                                is_quota ? json_integer(amount) : json_incref(value));
        }
    }
    return good &&
           (id != FIRST_ADMIN_ID || !(disabled || (role != NULL && !text_equal(role, "admin"))) ||
            FAIL(&req->why, FAILURE_CONFLICT, "the account admin always stays an admin"));
}

/* Tankard cannot verify an address, and a roster trusts it. So nobody sets their own. */
static bool read_person(http_request *req, json_t *changes) {
    const char *name = NULL;
    const char *email = NULL;
    bool good =
        json_read_short_text(req->json, "display_name", PERSON_MAX_BYTES, &name, &req->why) &&
        json_read_short_text(req->json, "email", PERSON_MAX_BYTES, &email, &req->why) &&
        (email == NULL || (policy_check_admin(&req->who, "sets email", &req->why) &&
                           (email[0] == '\0' || email_check(email, &req->why))));
    char *folded = email == NULL ? NULL : text_fold(email);
    json_object_update_new(changes, json_pack("{ss* ss*}", "display_name", name, "email", folded));
    free(folded);
    return good;
}

static bool apply_changes(http_request *req, int64_t id, int status) {
    char hash[PASSWORD_HASH_BYTES];
    json_t *changes = json_object();
    bool good = check_admin_fields(req, id, changes) && read_person(req, changes) &&
                password_read_new(req, hash);
    if (good && hash[0] != '\0') {
        json_object_set_new(changes, "password_hash", json_string(hash));
        good = sql_done(
            SQL(req->db, &req->why, SQL_END_SESSIONS, sql_int(id), sql_int(req->who.token_id)));
    }
    good = good && change_account(req->db, id, changes, &req->why);
    if (!good && req->why.code == CODE_DUPLICATE) {
        failure_set(&req->why, FAILURE_CONFLICT, "another account has that e-mail address");
    }
    json_decref(changes);
    return good && respond_json(req, status, account_present(req, id));
}

/* An admin may leave it out, for an account that will only use tokens. */
static bool check_has_password(http_request *req) {
    return json_field(req->json, "password") != NULL ||
           policy_allows(&req->who, ACTION_ADMINISTER, NO_FACTS) ||
           FAIL(&req->why, FAILURE_INVALID, "password is missing");
}

static bool handle_add_account(http_request *req) {
    static const char *const FIELDS[] = {"name",        "password",   "invitation",
                                         PERSON_FIELDS, ADMIN_FIELDS, NULL};
    const char *name = NULL;
    const char *invitation = NULL;
    int64_t id = 0;
    if (!json_check_fields(req->json, FIELDS, &req->why) ||
        !json_read_text(req->json, "invitation", &invitation, &req->why) ||
        !request_authorize(req, (policy_facts){.has_proof = invitation != NULL}) ||
        !check_has_password(req) || !json_read_slug(req->json, "name", &name, &req->why)) {
        return false;
    }
    req->location = text_format(API_PREFIX "/accounts/%s", name);
    return add_account(req->db, name, &id, &req->why) &&
           (invitation == NULL || invitation_use(req, invitation, id, 0)) &&
           apply_changes(req, id, MHD_HTTP_CREATED);
}

static json_t *read_accounts(http_request *req, db_page page) {
    return list_accounts(req, 0, page);
}

static bool handle_list_accounts(http_request *req) {
    return respond_list(req, read_accounts, NULL);
}

static bool handle_get_account(http_request *req) {
    account_record account;
    return authorize_named(req, &account) &&
           respond_json(req, MHD_HTTP_OK, account_present(req, account.id));
}

/* A stolen session must not be enough to lock an author out. An admin's token can do all anyway. */
static bool check_current_password(http_request *req, const account_record *account) {
    const char *current = "";
    if (json_field(req->json, "password") == NULL ||
        policy_allows(&req->who, ACTION_ADMINISTER, NO_FACTS)) {
        return true;
    }
    return json_read_text(req->json, "current_password", &current, &req->why) &&
           (account->password_hash[0] == '\0' ||
            password_matches(account->password_hash, current) ||
            FAIL(&req->why, FAILURE_FORBIDDEN, "current_password is missing or wrong"));
}

/* The caller's account is locked too, so that two admins cannot disable each other at once. */
static bool handle_change_account(http_request *req) {
    static const char *const FIELDS[] = {"password", "current_password", PERSON_FIELDS,
                                         ADMIN_FIELDS, NULL};
    account_record account;
    return authorize_named(req, &account) &&
           sql_done(SQL(req->db, &req->why, SQL_LOCK_ACCOUNTS, sql_int(account.id),
                        sql_int(req->who.account_id))) &&
           request_identify(req) && authorize_named(req, &account) &&
           json_check_fields(req->json, FIELDS, &req->why) &&
           check_current_password(req, &account) && apply_changes(req, account.id, MHD_HTTP_OK);
}

static json_t *read_audit(http_request *req, db_page page) {
    return sql_take_list(SQL(req->db, &req->why, SQL_LIST_AUDIT,
                             sql_text(request_parameter(req, "account")), sql_id(page.after),
                             sql_int(page.limit), sql_text(request_parameter(req, "search"))));
}

static bool handle_list_audit(http_request *req) {
    return respond_list(req, read_audit, NULL);
}

// clang-format off
const route ACCOUNT_ROUTES[] = {
    {"POST",  API_PREFIX "/accounts",   handle_add_account,    ACTION_REGISTER,
     .body = BODY_JSON, .cost = COST_PASSWORD},
    {"GET",   API_PREFIX "/accounts",   handle_list_accounts,  ACTION_ADMINISTER,
     .parameters = {PAGE_PARAMETERS}},
    {"GET",   API_PREFIX "/accounts/*", handle_get_account,    .action = ACTION_MANAGE_ACCOUNT},
    {"PATCH", API_PREFIX "/accounts/*", handle_change_account, ACTION_MANAGE_ACCOUNT,
     .body = BODY_JSON, .cost = COST_PASSWORD},
    {"GET",   API_PREFIX "/audit",      handle_list_audit,     ACTION_ADMINISTER,
     .parameters = {"account", "search", PAGE_PARAMETERS}},
    {0},
};
// clang-format on
