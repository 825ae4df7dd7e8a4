#include "http/lists.h"

#include <stdlib.h>
#include <string.h>

#include "base/csv.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"

/* Keeps clients from taking cursors for numbers, and leaves room for other kinds. */
#define CURSOR_PREFIX "k"

json_t *paging_cursor(int64_t last_key) {
    return json_sprintf(CURSOR_PREFIX "%lld", (long long)last_key);
}

bool paging_read_cursor(http_request *req, int64_t *after) {
    const char *cursor = request_parameter(req, "cursor");
    *after = 0;
    return cursor == NULL ||
           (text_starts_with(cursor, CURSOR_PREFIX) &&
            text_to_integer(cursor + sizeof CURSOR_PREFIX - 1, after) && *after > 0) ||
           FAIL_AS(&req->why, CODE_MALFORMED,
                   "cursor must be the \"next\" of an earlier page, not \"%.80s\"", cursor);
}

bool paging_read(http_request *req, int default_limit, db_page *page) {
    int64_t limit = default_limit;
    if (!request_read_integer(req, "limit", 1, PAGE_MAX_LIMIT, &limit)) {
        return false;
    }
    page->limit = (int)limit + 1;
    return paging_read_cursor(req, &page->after);
}

size_t paging_shown(db_page page, size_t found) {
    return found == (size_t)page.limit ? found - 1 : found;
}

bool respond_page(http_request *req, json_t *items, size_t found, int64_t last_key) {
    json_t *next = json_array_size(items) < found ? paging_cursor(last_key) : json_null();
    return respond_json(req, MHD_HTTP_OK, json_pack("{so so}", "items", items, "next", next));
}

/* A table is read page by page as the client takes it: one may have millions of rows. */
typedef struct {
    http_request *req; /* it outlasts the answer */
    list_reader read;
    const char *const *columns;
    json_t *page; /* the next to be sent; NULL after the last */
    bool begun;
} table_stream;

bool list_wants_csv(http_request *req, bool *wanted) {
    const char *format = request_parameter(req, "format");
    const char *accept = request_header(req, MHD_HTTP_HEADER_ACCEPT);
    *wanted = format == NULL ? accept != NULL && text_starts_with(accept, "text/csv")
                             : text_equal(format, "csv");
    return format == NULL || *wanted || text_equal(format, "json") ||
           FAIL_AS(&req->why, CODE_MALFORMED, "format must be json or csv, not \"%.80s\"", format);
}

/* Returns the last one. */
static int64_t take_keys(json_t *items) {
    int64_t key = 0;
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_t *item = json_array_get(items, i);
        key = json_integer_at(item, json_field(item, "key") != NULL ? "key" : "id");
        json_object_del(item, "key");
    }
    return key;
}

/* The path /api/v1/ladders/mine/standings gives mine-standings.csv. Its words have been found. */
static void begin_table(http_request *req) {
    const char *subject = strchr(req->path + strlen(API_PREFIX "/"), '/') + 1;
    int length = (int)strcspn(subject, "/");
    const char *table = subject + length + 1;
    req->status = MHD_HTTP_OK;
    req->content_type = "text/csv; charset=utf-8";
    req->disposition = text_format("attachment; filename=\"%.*s-%.*s.csv\"", length, subject,
                                   (int)strcspn(table, "/"), table);
}

static void append_rows(buffer *out, const char *const *columns, const json_t *items) {
    for (size_t i = 0; i < json_array_size(items); i++) {
        csv_append_row(out, columns, json_array_get(items, i));
    }
}

static bool produce(void *state, buffer *out) {
    table_stream *stream = state;
    if (!stream->begun) {
        csv_append_header(out, stream->columns);
        stream->begun = true;
    }
    db_page next = {take_keys(stream->page), PAGE_MAX_LIMIT};
    bool more_follow = json_array_size(stream->page) == PAGE_MAX_LIMIT;
    append_rows(out, stream->columns, stream->page);
    json_decref(stream->page);
    stream->page = more_follow ? stream->read(stream->req, next) : NULL;
    if (more_follow && stream->page == NULL) {
        log_error("cannot finish a table: %s", stream->req->why.message);
    }
    return !more_follow || stream->page != NULL;
}

static void release(void *state) {
    table_stream *stream = state;
    json_decref(stream->page);
    free(stream);
}

static bool stream_table(http_request *req, list_reader read, const char *const *columns) {
    json_t *first = read(req, (db_page){.limit = PAGE_MAX_LIMIT});
    if (first == NULL) {
        return false;
    }
    table_stream *stream = memory_new(1, sizeof *stream);
    *stream = (table_stream){req, read, columns, first, false};
    begin_table(req);
    req->stream = (body_stream){stream, produce, release};
    return true;
}

bool respond_keyed_page(http_request *req, db_page page, json_t *items) {
    size_t found = json_array_size(items);
    json_array_remove(items, (size_t)page.limit - 1);
    return items != NULL && respond_page(req, items, found, take_keys(items));
}

bool respond_list(http_request *req, list_reader read, const char *const *columns) {
    bool as_csv = false;
    db_page page;
    if ((columns != NULL && !list_wants_csv(req, &as_csv)) ||
        !paging_read(req, PAGE_DEFAULT_LIMIT, &page)) {
        return false;
    }
    if (as_csv) {
        return stream_table(req, read, columns);
    }
    return respond_keyed_page(req, page, read(req, page));
}

/* The key of an item is its place in the list, from 1. */
static bool answer_slice(http_request *req, const json_t *items, db_page page) {
    size_t total = json_array_size(items);
    size_t first = (uint64_t)page.after < total ? (size_t)page.after : total;
    json_t *slice = json_array();
    for (size_t i = first; i < total && i + 1 < first + (size_t)page.limit; i++) {
        json_array_append(slice, json_array_get(items, i));
    }
    return respond_page(req, slice, total - first, (int64_t)(first + json_array_size(slice)));
}

bool respond_whole_list(http_request *req, json_t *items, const char *const *columns) {
    bool as_csv = false;
    db_page page;
    bool good = items != NULL && (columns == NULL || list_wants_csv(req, &as_csv)) &&
                paging_read(req, PAGE_DEFAULT_LIMIT, &page);
    if (good && as_csv) {
        begin_table(req);
        csv_append_header(&req->body, columns);
        append_rows(&req->body, columns, items);
    } else if (good) {
        answer_slice(req, items, page);
    }
    json_decref(items);
    return good;
}

json_t *list_first(http_request *req, json_t *items, const char *what) {
    take_keys(items);
    json_t *first = json_incref(json_array_get(items, 0));
    if (items != NULL && first == NULL) {
        failure_set(&req->why, FAILURE_NOT_FOUND, "there is no such %s", what);
    }
    json_decref(items);
    return first;
}
