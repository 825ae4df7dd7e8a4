/* Links by which people make themselves an account, or join a tournament. */
#pragma once

#include "http/routes.h"

/* What an invitation is for. All zeros is an account on this server, for one person. */
typedef struct {
    int64_t tournament_id;
    const char *slug;
} invitation_scope;

/* These answer a request whose caller may invite to that. */
bool invitation_answer_new(http_request *req, invitation_scope scope);
bool invitation_answer_list(http_request *req, invitation_scope scope);
bool invitation_answer_revoked(http_request *req, invitation_scope scope);

enum { MAX_MEMBERS = 1000 }; /* of a tournament */

/* Uses it up, or joins its tournament. Unless `tournament_id` is 0, it must be for that one. */
bool invitation_use(http_request *req, const char *code, int64_t account_id, int64_t tournament_id);

extern const route INVITATION_ROUTES[];
