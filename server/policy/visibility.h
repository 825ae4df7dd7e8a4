/*
 * Which rows a caller may see. Every query for bots, matches, batches or tokens has the predicate
 * may_see(:reader, private_to), where private_to is an account's id, or NULL for a public row. What
 * it leaves out is not found. The schema defines it, and ACTION_SEE is the same rule for events.
 *
 * A tournament that is limited to its members, and each match of it that has been revealed, is
 * private to its organiser, and is also shown where is_member(:reader, that tournament).
 */
#pragma once

#include "db/sql.h"
#include "policy/policy.h"

/* The value of :reader. It is NULL for an admin, who sees everything, and 0 for a visitor. */
static inline sql_value sql_reader(const caller *who) {
    return who->is_admin ? sql_id(0) : sql_int(who->account_id);
}
