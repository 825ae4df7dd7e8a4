/* Uploads that come as a form, as browsers and `curl -F` send them. */
#pragma once

#include "http/request.h"

/* Room for the boundaries and headers around the file. */
enum { MULTIPART_OVERHEAD_BYTES = 16 * 1024 };

bool multipart_is_used(const http_request *req);

/* Replaces req->content with the form's one part, and sets req->file_name if it has one. */
bool multipart_unwrap(http_request *req);
