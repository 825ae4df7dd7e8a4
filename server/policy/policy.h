/*
 * Who may do what. A decision is a pure function of the caller, the action and some facts, and
 * whatever has no rule is refused. visibility.h says which rows a query may show them.
 */
#pragma once

#include <stdint.h>

#include "base/failure.h"

/* On whose behalf something is read or changed. All zeros is a visitor. */
typedef struct {
    int64_t account_id;
    bool is_admin, is_organiser;
    int64_t token_id;
    bool is_session;
    int64_t key_id, key_ladder_id; /* a RoboRumble client has a key, and no account */
} caller;

/* The account "admin", which every database has. The server's own work is done as this caller. */
enum { FIRST_ADMIN_ID = 1 };
#define FIRST_ADMIN ((caller){.account_id = FIRST_ADMIN_ID, .is_admin = true})

typedef enum { REGISTRATION_CLOSED, REGISTRATION_INVITATION, REGISTRATION_OPEN } registration;

/* A list that NULL ends, in the order of the enum. */
extern const char *const REGISTRATION_NAMES[];

typedef enum {
    ACTION_NONE,

    /* These depend on the caller alone. */
    ACTION_VISIT,       /* pages, probes and signing in */
    ACTION_READ,        /* what visibility.h shows the caller */
    ACTION_USE_ACCOUNT, /* add things of one's own, and list them */
    ACTION_ADMINISTER,
    ACTION_ORGANISE, /* make a tournament */
    ACTION_EXCEED_QUOTA,
    ACTION_USE_KEY,

    /* These depend on the facts too. */
    ACTION_REGISTER,
    ACTION_ADD_TOKEN,
    ACTION_MANAGE_ACCOUNT,
    ACTION_SEE,
    ACTION_PUBLISH, /* under a name, whose holder is the owner in the facts */
    ACTION_CHANGE_BOT,
    ACTION_READ_FILE,
    ACTION_READ_LOG,
    ACTION_READ_DRAWING,
    ACTION_USE_MEMORY, /* read or clear what a bot has saved */
    ACTION_CHANGE_MATCH,
    ACTION_ENTER_BOT,
    ACTION_RUN_TOURNAMENT, /* which includes seeing what is yet to be revealed */
    ACTION_WITHDRAW_ENTRY,
    ACTION_PRACTISE,
    ACTION_KEY_READ_FILE,
    ACTION_KEY_ENTER_BOT,
    ACTION_KEY_RETIRE_BOT,
    ACTION_COUNT
} policy_action;

typedef struct {
    /* Of the server. */
    bool members_only;
    registration registration;

    /* Of the thing that is acted on. A write reads these under its lock. */
    int64_t owner_id;
    bool is_shared;       /* its owner has published it, or has given it to the holders of keys */
    bool is_open;         /* a ladder or a tournament, to authors' entries */
    int64_t organiser_id; /* of the tournament that it is in, or is to enter */
    bool is_member;       /* the caller is on that tournament's roster */
    bool is_unclaimed;    /* a public classic robot, whose name is no author's */
    bool entered_by_key;  /* and by no person since */

    bool has_proof; /* the request has an invitation, or the account's password */
} policy_facts;

#define NO_FACTS ((policy_facts){0})

/* A visitor whom signing in might help is refused with CODE_NOT_SIGNED_IN. */
bool policy_check(const caller *who, policy_action action, policy_facts facts, failure *why);
bool policy_allows(const caller *who, policy_action action, policy_facts facts);

/* The first half of policy_check(), which needs only the facts of the server. */
bool policy_check_role(const caller *who, policy_action action, policy_facts facts, failure *why);

/* Whether there is a second half. */
bool policy_needs_facts(policy_action action);

/* For a field or a choice that only admins have. `what` ends the sentence "only an admin ...". */
bool policy_check_admin(const caller *who, const char *what, failure *why);

const char *policy_action_name(policy_action action);
