#include "policy/policy.h"

#include <stddef.h>

const char *const REGISTRATION_NAMES[] = {"closed", "invitation", "open", NULL};

typedef enum {
    NOBODY,
    ANYONE,
    READERS, /* anyone, unless the server is for members only */
    MEMBERS,
    ORGANISERS, /* and admins */
    ADMINS,
    KEY_HOLDERS
} role;

/* Returns the reason for a refusal, or NULL. */
typedef const char *objection(const caller *who, const policy_facts *facts);

static bool owns(const caller *who, const policy_facts *facts) {
    return who->is_admin || (who->account_id != 0 && who->account_id == facts->owner_id);
}

static bool may_read(const caller *who, const policy_facts *facts) {
    return facts->is_shared || owns(who, facts);
}

static const char *to_registering(const caller *who, const policy_facts *facts) {
    if (who->is_admin || facts->has_proof || facts->registration == REGISTRATION_OPEN) {
        return NULL;
    }
    return facts->registration == REGISTRATION_INVITATION
               ? "registration needs an invitation from an admin"
               : "registration is closed; ask an admin for an account";
}

static const char *to_managing_account(const caller *who, const policy_facts *facts) {
    return owns(who, facts) ? NULL : "that is not your account";
}

static const char *to_adding_token(const caller *who, const policy_facts *facts) {
    return facts->has_proof ? NULL : to_managing_account(who, facts);
}

static const char *to_seeing(const caller *who, const policy_facts *facts) {
    return may_read(who, facts) || facts->is_member ? NULL : "that is private";
}

static const char *to_publishing(const caller *who, const policy_facts *facts) {
    return facts->owner_id == 0 || owns(who, facts)
               ? NULL
               : "belongs to another account in public; keep yours private, or rename it. If it "
                 "was imported and is yours, ask for it with \"tankard claim NAME\", or under "
                 "Claims "
                 "on your account's page";
}

static const char *to_changing_bot(const caller *who, const policy_facts *facts) {
    return owns(who, facts) ? NULL : "that is not your bot";
}

static const char *to_reading_file(const caller *who, const policy_facts *facts) {
    return may_read(who, facts) ? NULL : "its owner has not published this bot's file";
}

static const char *to_reading_log(const caller *who, const policy_facts *facts) {
    return may_read(who, facts) ? NULL : "a bot's log is its owner's, unless published";
}

static const char *to_changing_match(const caller *who, const policy_facts *facts) {
    return owns(who, facts) ? NULL : "that is not your match";
}

static bool organises(const caller *who, const policy_facts *facts) {
    return who->is_admin || (who->is_organiser && who->account_id == facts->organiser_id);
}

static const char *to_running_tournament(const caller *who, const policy_facts *facts) {
    return organises(who, facts) ? NULL : "that is not your tournament";
}

static const char *to_withdrawing_entry(const caller *who, const policy_facts *facts) {
    return organises(who, facts) ? NULL : to_changing_bot(who, facts);
}

static const char *to_entering_bot(const caller *who, const policy_facts *facts) {
    if (organises(who, facts)) {
        return NULL;
    }
    if (!owns(who, facts)) {
        return "that is not your bot to enter";
    }
    return facts->is_open ? NULL : "only admins and organisers make entries here";
}

static const char *to_key_reading_file(const caller *who, const policy_facts *facts) {
    (void)who;
    return facts->is_shared ? NULL : "this ladder shares no jar of that bot";
}

static const char *to_key_entering_bot(const caller *who, const policy_facts *facts) {
    (void)who;
    return facts->is_unclaimed ? NULL : "only its owner can enter it";
}

static const char *to_key_retiring_bot(const caller *who, const policy_facts *facts) {
    (void)who;
    return facts->is_unclaimed && facts->entered_by_key ? NULL : "only its owner can retire it";
}

/* An action that is left out of this table is for NOBODY. */
static const struct {
    const char *name;
    role role;
    objection *objection; /* or NULL, if the role is enough */
} RULES[ACTION_COUNT] = {
    [ACTION_VISIT] = {"visit", ANYONE, NULL},
    [ACTION_READ] = {"read", READERS, NULL},
    [ACTION_USE_ACCOUNT] = {"use_account", MEMBERS, NULL},
    [ACTION_ADMINISTER] = {"administer", ADMINS, NULL},
    [ACTION_ORGANISE] = {"organise", ORGANISERS, NULL},
    [ACTION_EXCEED_QUOTA] = {"exceed_quota", ADMINS, NULL},
    [ACTION_USE_KEY] = {"use_key", KEY_HOLDERS, NULL},
    [ACTION_REGISTER] = {"register", ANYONE, to_registering},
    [ACTION_ADD_TOKEN] = {"add_token", ANYONE, to_adding_token},
    [ACTION_MANAGE_ACCOUNT] = {"manage_account", MEMBERS, to_managing_account},
    [ACTION_SEE] = {"see", READERS, to_seeing},
    [ACTION_PUBLISH] = {"publish", MEMBERS, to_publishing},
    [ACTION_CHANGE_BOT] = {"change_bot", MEMBERS, to_changing_bot},
    [ACTION_READ_FILE] = {"read_file", READERS, to_reading_file},
    [ACTION_READ_LOG] = {"read_log", READERS, to_reading_log},
    [ACTION_READ_DRAWING] = {"read_drawing", MEMBERS, to_changing_bot},
    [ACTION_USE_MEMORY] = {"use_memory", MEMBERS, to_changing_bot},
    [ACTION_CHANGE_MATCH] = {"change_match", MEMBERS, to_changing_match},
    [ACTION_ENTER_BOT] = {"enter_bot", MEMBERS, to_entering_bot},
    [ACTION_RUN_TOURNAMENT] = {"run_tournament", ORGANISERS, to_running_tournament},
    [ACTION_WITHDRAW_ENTRY] = {"withdraw_entry", MEMBERS, to_withdrawing_entry},
    [ACTION_PRACTISE] = {"practise", MEMBERS, to_changing_bot},
    [ACTION_KEY_READ_FILE] = {"key_read_file", KEY_HOLDERS, to_key_reading_file},
    [ACTION_KEY_ENTER_BOT] = {"key_enter_bot", KEY_HOLDERS, to_key_entering_bot},
    [ACTION_KEY_RETIRE_BOT] = {"key_retire_bot", KEY_HOLDERS, to_key_retiring_bot},
};

static bool has_role(const caller *who, role wanted, bool members_only) {
    switch (wanted) {
    case ANYONE:
        return true;
    case READERS:
        return !members_only || who->account_id != 0;
    case MEMBERS:
        return who->account_id != 0;
    case ORGANISERS:
        return who->is_admin || who->is_organiser;
    case ADMINS:
        return who->is_admin;
    case KEY_HOLDERS:
        return who->key_id != 0;
    default:
        return false;
    }
}

static bool refuse(const caller *who, policy_action action, const char *reason, failure *why) {
    role wanted = RULES[action].role;
    if (who->account_id != 0 || wanted == KEY_HOLDERS || wanted == NOBODY ||
        action == ACTION_REGISTER) {
        return FAIL(why, FAILURE_FORBIDDEN, "%s", reason);
    }
    return FAIL_AS(why, CODE_NOT_SIGNED_IN,
                   "this needs a token, sent as the header \"Authorization: Bearer TOKEN\"");
}

bool policy_check_role(const caller *who, policy_action action, policy_facts facts, failure *why) {
    role wanted = RULES[action].role;
    const char *reason =
        wanted == ORGANISERS ? "this is for organisers only" : "this is not allowed";
    return has_role(who, wanted, facts.members_only) ||
           refuse(who, action, wanted == ADMINS ? "this is for admins only" : reason, why);
}

bool policy_needs_facts(policy_action action) {
    return RULES[action].objection != NULL;
}

bool policy_check(const caller *who, policy_action action, policy_facts facts, failure *why) {
    if (!policy_check_role(who, action, facts, why)) {
        return false;
    }
    const char *reason = policy_needs_facts(action) ? RULES[action].objection(who, &facts) : NULL;
    return reason == NULL || refuse(who, action, reason, why);
}

bool policy_allows(const caller *who, policy_action action, policy_facts facts) {
    failure ignored;
    return policy_check(who, action, facts, &ignored);
}

bool policy_check_admin(const caller *who, const char *what, failure *why) {
    return policy_allows(who, ACTION_ADMINISTER, NO_FACTS) ||
           FAIL(why, FAILURE_FORBIDDEN, "only an admin %s", what);
}

const char *policy_action_name(policy_action action) {
    return RULES[action].name == NULL ? "none" : RULES[action].name;
}
