#include "api/multipart.h"

#include <string.h>

#include "base/text.h"

typedef struct {
    exchange *call;
    buffer file;
    bool has_second_part;
} form;

bool multipart_is_used(const exchange *call) {
    static const char TYPE[] = MHD_HTTP_POST_ENCODING_MULTIPART_FORMDATA;
    const char *type = exchange_header(call, MHD_HTTP_HEADER_CONTENT_TYPE);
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
    if (file_name != NULL && parts->call->file_name == NULL) {
        parts->call->file_name = text_copy(file_name);
        text_mend(parts->call->file_name, strlen(file_name));
    }
    buffer_append(&parts->file, data, size);
    return MHD_YES;
}

bool multipart_unwrap(exchange *call) {
    form parts = {.call = call};
    struct MHD_PostProcessor *reader =
        MHD_create_post_processor(call->connection, MULTIPART_OVERHEAD_BYTES, take_piece, &parts);
    if (reader == NULL) {
        return REFUSE(call, MHD_HTTP_BAD_REQUEST,
                      "the Content-Type multipart/form-data lacks a usable boundary");
    }
    bool whole =
        MHD_post_process(reader, buffer_text(&call->content), call->content.size) == MHD_YES;
    whole = MHD_destroy_post_processor(reader) == MHD_YES && whole;
    buffer_free(&call->content);
    call->content = parts.file;
    if (parts.has_second_part) {
        return REFUSE(call, MHD_HTTP_BAD_REQUEST,
                      "the form has several parts; send the file alone, and options in the URL");
    }
    return whole ||
           REFUSE(call, MHD_HTTP_BAD_REQUEST, "the multipart body is malformed or cut off");
}
