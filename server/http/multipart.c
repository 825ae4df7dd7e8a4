#include "http/multipart.h"

#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

#include "archive/jar.h"
#include "base/text.h"

typedef struct {
    file_set files;  /* the parts before the last */
    char *file_name; /* of the last, or NULL */
    buffer file;
} form;

bool multipart_is_used(const http_request *req) {
    static const char TYPE[] = MHD_HTTP_POST_ENCODING_MULTIPART_FORMDATA;
    const char *type = request_header(req, MHD_HTTP_HEADER_CONTENT_TYPE);
    return type != NULL && strncasecmp(type, TYPE, strlen(TYPE)) == 0;
}

static void end_part(form *parts) {
    file_set_add(&parts->files, parts->file_name == NULL ? "" : parts->file_name,
                 buffer_bytes(&parts->file));
    free(parts->file_name);
    parts->file_name = NULL;
    parts->file.size = 0;
}

static enum MHD_Result take_piece(void *context, enum MHD_ValueKind kind, const char *field,
                                  const char *file_name, const char *content_type,
                                  const char *encoding, const char *data, uint64_t offset,
                                  size_t size) {
    (void)kind, (void)field, (void)content_type, (void)encoding;
    form *parts = context;
    char *name = file_name == NULL ? NULL : text_copy(file_name);
    if (name != NULL) {
        text_mend(name, strlen(name));
    }
    bool has_other_name =
        name != NULL && parts->file_name != NULL && !text_equal(name, parts->file_name);
    if (offset != parts->file.size || has_other_name) {
        end_part(parts);
    }
    free(parts->file_name);
    parts->file_name = name;
    buffer_append(&parts->file, data, size);
    return parts->files.count < PACKAGE_MAX_ENTRIES ? MHD_YES : MHD_NO;
}

static bool zip_parts(http_request *req, form *parts) {
    end_part(parts);
    size_t count = parts->files.count;
    for (size_t i = 0; i < count; i++) {
        if (!jar_path_is_safe(parts->files.items[i].path)) {
            return FAIL_AS(
                &req->why, CODE_MALFORMED,
                "the form has several parts, so each must be a file with a relative name; "
                "options go in the URL");
        }
    }
    file_set_sort_unique(&parts->files);
    req->file_name = text_copy("files.zip");
    return (parts->files.count == count ||
            FAIL_AS(&req->why, CODE_MALFORMED, "the form has several files with one name")) &&
           jar_pack(&parts->files, &req->content, &req->why);
}

bool multipart_unwrap(http_request *req) {
    form parts = {0};
    struct MHD_PostProcessor *reader =
        MHD_create_post_processor(req->connection, MULTIPART_OVERHEAD_BYTES, take_piece, &parts);
    if (reader == NULL) {
        return FAIL_AS(&req->why, CODE_MALFORMED,
                       "the Content-Type multipart/form-data lacks a usable boundary");
    }
    bool good = MHD_post_process(reader, buffer_text(&req->content), req->content.size) == MHD_YES;
    good = (MHD_destroy_post_processor(reader) == MHD_YES && good) ||
           (parts.files.count < PACKAGE_MAX_ENTRIES
                ? FAIL_AS(&req->why, CODE_MALFORMED, "the multipart body is malformed or cut off")
                : FAIL(&req->why, FAILURE_TOO_LARGE, "the form has more than the limit of %d files",
                       PACKAGE_MAX_ENTRIES));
    buffer_free(&req->content);
    if (parts.files.count == 0) {
        req->content = parts.file;
        req->file_name = parts.file_name;
        return good;
    }
    good = good && zip_parts(req, &parts);
    file_set_free(&parts.files);
    buffer_free(&parts.file);
    free(parts.file_name);
    return good;
}
