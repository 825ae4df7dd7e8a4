/*
 * What holders of keys may do to a ladder's entries. A refusal is a failure of the user's. These
 * functions follow ladder_lock_for_change().
 */
#pragma once

#include "http/request.h"
#include "ladders/ladders.h"
#include "ladders/results.h"
#include "policy/policy.h"

typedef struct {
    const char *name, *version;
} competitor;

/* Fills in the sides' ids, enters the bots that are new, and adds the result. */
bool volunteer_record(database *transaction, const caller *who, const ladder_record *ladder,
                      const competitor names[2], uploaded_result *upload, bool *is_new,
                      failure *why);

/* FAILURE_NOT_FOUND if no such bot has entered. */
bool volunteer_retire(http_request *req, const ladder_record *ladder, competitor name);
