/* Uploads that come as a form, as browsers and `curl -F` send them. */
#pragma once

#include "http/request.h"

/* Room for the boundaries and headers around the file. */
enum { MULTIPART_OVERHEAD_BYTES = 16 * 1024 };

bool multipart_is_used(const http_request *req);

/* Replaces req->content with the form's one part, or a zip of its several, and sets req->file_name.
 */
bool multipart_unwrap(http_request *req);
