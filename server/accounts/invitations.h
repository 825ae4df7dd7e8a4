/* Invitations to register, each good for one account. Only their hashes are kept. */
#pragma once

#include "http/routes.h"

extern const route INVITATION_ROUTES[];
