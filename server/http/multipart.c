#include "http/multipart.h"

#include <microhttpd.h>
#include <string.h>

#include "base/text.h"

typedef struct {
    http_request *req;
    buffer file;
    bool has_second_part;
} form;

bool multipart_is_used(const http_request *req) {
    static const char TYPE[] = MHD_HTTP_POST_ENCODING_MULTIPART_FORMDATA;
    const char *type = request_header(req, MHD_HTTP_HEADER_CONTENT_TYPE);
    return type != NULL && strncasecmp(type, TYPE, strlen(TYPE)) == 0;
}

static enum MHD_Result take_piece(void *context, enum MHD_ValueKind kind, const char *field,
                                  const char *file_name, const char *content_type,
                                  const char *encoding, const char *data, uint64_t offset,
                                  size_t size) {
    (void)kind, (void)field, (void)content_type, (void)encoding;
    form *parts = context;
    if (offset != parts->file.size) {
        parts->has_second_part = true;
        return MHD_NO;
    }
    if (file_name != NULL && parts->req->file_name == NULL) {
        parts->req->file_name = text_copy(file_name);
        text_mend(parts->req->file_name, strlen(file_name));
    }
    buffer_append(&parts->file, data, size);
    return MHD_YES;
}

bool multipart_unwrap(http_request *req) {
    form parts = {.req = req};
    struct MHD_PostProcessor *reader =
        MHD_create_post_processor(req->connection, MULTIPART_OVERHEAD_BYTES, take_piece, &parts);
    if (reader == NULL) {
        return FAIL_AS(&req->why, CODE_MALFORMED,
                       "the Content-Type multipart/form-data lacks a usable boundary");
    }
    bool whole = MHD_post_process(reader, buffer_text(&req->content), req->content.size) == MHD_YES;
    whole = MHD_destroy_post_processor(reader) == MHD_YES && whole;
    buffer_free(&req->content);
    req->content = parts.file;
    if (parts.has_second_part) {
        return FAIL_AS(&req->why, CODE_MALFORMED,
                       "the form has several parts; send the file alone, and options in the URL");
    }
    return whole ||
           FAIL_AS(&req->why, CODE_MALFORMED, "the multipart body is malformed or cut off");
}
