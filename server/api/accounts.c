/* The routes under /accounts, and the admins' audit trail. */
#include "api/handlers.h"

#include "api/access.h"
#include "api/listing.h"
#include "api/passwords.h"
#include "base/text.h"
#include "store/audit.h"
#include "store/invitations.h"
#include "store/tokens.h"

#define ADMIN_FIELDS "role", "disabled", "quota_bots", "quota_storage_mb", "quota_matches"

const char *const REGISTRATION_NAMES[] = {"closed", "invitation", "open", NULL};

json_t *accounts_describe(exchange *call, int64_t id) {
    return listing_first(
        call,
        store_list_accounts(call->db, id, call->settings->usual_quota, LISTING_ONE, &call->why),
        "account");
}

/* An author is not told whether another's account exists. */
bool find_account(exchange *call) {
    account_record account;
    if (!store_find_account(call->db, call->word, &account, &call->why)) {
        return false;
    }
    call->ids[0] = account.id;
    return (caller_may_touch(&call->who, account.id) ||
            access_refuse(call, "that is not your account")) &&
           (account.id != 0 ||
            FAIL(&call->why, FAILURE_NOT_FOUND, "there is no account \"%s\"", call->word));
}

static bool check_admin_fields(exchange *call, json_t *changes) {
    static const char *const FIELDS[] = {ADMIN_FIELDS, NULL};
    static const char *const ROLES[] = {"admin", "author", NULL};
    const char *role = NULL;
    bool disabled = false;
    bool good = json_read_choice(call->json, "role", ROLES, &role, &call->why) &&
                json_read_bool(call->json, "disabled", &disabled, &call->why);
    for (const char *const *field = FIELDS; good && *field != NULL; field++) {
        json_t *value = json_object_get(call->json, *field);
        int amount = 0;
        bool is_quota = text_starts_with(*field, "quota_") && !json_is_null(value);
        good =
            value == NULL ||
            ((call->who.is_admin ||
              FAIL(&call->why, FAILURE_FORBIDDEN, "only an admin sets %s", *field)) &&
             (!is_quota || json_read_range(call->json, *field, 0, INT32_MAX, &amount, &call->why)));
        if (good && value != NULL) {
            json_object_set_new(changes, *field,
                                is_quota ? json_integer(amount) : json_incref(value));
        }
    }
    return good && (call->ids[0] != FIRST_ADMIN_ID ||
                    !(disabled || (role != NULL && text_equal(role, "author"))) ||
                    FAIL(&call->why, FAILURE_CONFLICT, "the account admin always stays an admin"));
}

/* To the account in call->ids[0]. */
static bool apply_changes(exchange *call, int status) {
    char hash[PASSWORD_HASH_BYTES];
    json_t *changes = json_object();
    bool good = check_admin_fields(call, changes) && password_read_new(call, hash);
    if (good && hash[0] != '\0') {
        json_object_set_new(changes, "password_hash", json_string(hash));
        good = store_end_sessions(call->db, call->ids[0], call->who.token_id, &call->why);
    }
    good = good && store_change_account(call->db, call->ids[0], changes, &call->why);
    json_decref(changes);
    return good && exchange_answer_json(call, status, accounts_describe(call, call->ids[0]));
}

static bool check_registration(exchange *call, const char *invitation) {
    registration mode = call->settings->registration;
    if (mode == REGISTRATION_CLOSED) {
        return FAIL(&call->why, FAILURE_FORBIDDEN,
                    "registration is closed; ask an admin for an account");
    }
    if (mode == REGISTRATION_INVITATION && invitation == NULL) {
        return FAIL(&call->why, FAILURE_FORBIDDEN,
                    "registration needs an invitation from an admin");
    }
    return json_field(call->json, "password") != NULL ||
           FAIL(&call->why, FAILURE_INVALID, "password is missing");
}

bool handle_add_account(exchange *call) {
    static const char *const FIELDS[] = {"name", "password", "invitation", ADMIN_FIELDS, NULL};
    const char *name = NULL;
    const char *invitation = NULL;
    if (!json_check_fields(call->json, FIELDS, &call->why) ||
        !json_read_text(call->json, "invitation", &invitation, &call->why) ||
        !(call->who.is_admin || check_registration(call, invitation)) ||
        !json_read_slug(call->json, "name", &name, &call->why)) {
        return false;
    }
    call->location = text_format(API_PREFIX "/accounts/%s", name);
    return store_add_account(call->db, name, &call->ids[0], &call->why) &&
           (invitation == NULL ||
            store_use_invitation(call->db, invitation, call->ids[0], &call->why)) &&
           apply_changes(call, MHD_HTTP_CREATED);
}

static json_t *read_accounts(exchange *call, store_page page) {
    return store_list_accounts(call->db, 0, call->settings->usual_quota, page, &call->why);
}

bool handle_list_accounts(exchange *call) {
    return listing_answer(call, read_accounts, NULL);
}

bool handle_get_account(exchange *call) {
    return exchange_answer_json(call, MHD_HTTP_OK, accounts_describe(call, call->ids[0]));
}

/* A stolen session must not be enough to lock an author out. An admin's token can do all anyway. */
static bool check_current_password(exchange *call) {
    const char *current = "";
    account_record account;
    if (json_field(call->json, "password") == NULL || call->who.is_admin) {
        return true;
    }
    return json_read_text(call->json, "current_password", &current, &call->why) &&
           store_find_account(call->db, call->word, &account, &call->why) &&
           (account.password_hash[0] == '\0' || password_matches(account.password_hash, current) ||
            FAIL(&call->why, FAILURE_FORBIDDEN, "current_password is missing or wrong"));
}

bool handle_change_account(exchange *call) {
    static const char *const FIELDS[] = {"password", "current_password", ADMIN_FIELDS, NULL};
    return json_check_fields(call->json, FIELDS, &call->why) && check_current_password(call) &&
           apply_changes(call, MHD_HTTP_OK);
}

static json_t *read_audit(exchange *call, store_page page) {
    return store_list_audit(call->db, exchange_parameter(call, "account"), page, &call->why);
}

bool handle_list_audit(exchange *call) {
    return listing_answer(call, read_audit, NULL);
}
