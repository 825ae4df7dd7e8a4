/* What the user is told when a submission holds several bots. */
#pragma once

#include "archive/candidates.h"
#include "archive/submission.h"

/* Sets `found->choices` and the failure, and returns false. `best` is NULL if none is `wanted`. */
bool submission_refuse_to_choose(const candidate_list *candidates, const char *wanted,
                                 const candidate *best, submission *found, failure *why);

/*
 * A notice, so that no choice is silent, or NULL. Tests, samples and a team's own members go
 * without saying. The caller frees it.
 */
char *submission_name_passed_over(const candidate_list *candidates, const file_set *files,
                                  const candidate *chosen);
