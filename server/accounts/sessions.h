/* Who is calling, by a token or a cookie; and the routes by which a browser signs in and out. */
#pragma once

#include "http/request.h"
#include "http/routes.h"

/* Sets req->who and req->credential. A token that is not valid is refused. */
bool session_identify(http_request *req);

extern const route SESSION_ROUTES[];
