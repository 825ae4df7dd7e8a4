/* Puts a request's answer on the wire. */
#pragma once

#include <microhttpd.h>

#include "http/request.h"

/* Takes the body or the stream out of the request. */
enum MHD_Result response_send(http_request *req);
