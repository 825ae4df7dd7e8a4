#include "api/listing.h"

#include <stdlib.h>
#include <string.h>

#include "api/paging.h"
#include "base/csv.h"
#include "base/log.h"
#include "base/text.h"

/* A table is read page by page as the client takes it: one may have millions of rows. */
typedef struct {
    exchange *call; /* it outlasts the answer */
    list_reader read;
    const char *const *columns;
    json_t *page; /* the next to be sent; NULL after the last */
    bool begun;
} table_stream;

bool listing_wants_csv(exchange *call, bool *wanted) {
    const char *format = exchange_parameter(call, "format");
    const char *accept = exchange_header(call, MHD_HTTP_HEADER_ACCEPT);
    *wanted = format == NULL ? accept != NULL && text_starts_with(accept, "text/csv")
                             : text_equal(format, "csv");
    return format == NULL || *wanted || text_equal(format, "json") ||
           REFUSE(call, MHD_HTTP_BAD_REQUEST, "format must be json or csv, not \"%.80s\"", format);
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
static void begin_table(exchange *call) {
    const char *subject = strchr(call->path + strlen(API_PREFIX "/"), '/') + 1;
    int length = (int)strcspn(subject, "/");
    const char *table = subject + length + 1;
    call->status = MHD_HTTP_OK;
    call->content_type = "text/csv; charset=utf-8";
    call->disposition = text_format("attachment; filename=\"%.*s-%.*s.csv\"", length, subject,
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
    store_page next = {take_keys(stream->page), PAGE_MAX_LIMIT};
    bool more_follow = json_array_size(stream->page) == PAGE_MAX_LIMIT;
    append_rows(out, stream->columns, stream->page);
    json_decref(stream->page);
    stream->page = more_follow ? stream->read(stream->call, next) : NULL;
    if (more_follow && stream->page == NULL) {
        log_error("cannot finish a table: %s", stream->call->why.message);
    }
    return !more_follow || stream->page != NULL;
}

static void release(void *state) {
    table_stream *stream = state;
    json_decref(stream->page);
    free(stream);
}

static bool stream_table(exchange *call, list_reader read, const char *const *columns) {
    json_t *first = read(call, (store_page){.limit = PAGE_MAX_LIMIT});
    if (first == NULL) {
        return false;
    }
    table_stream *stream = memory_new(1, sizeof *stream);
    *stream = (table_stream){call, read, columns, first, false};
    begin_table(call);
    call->stream = (body_stream){stream, produce, release};
    return true;
}

bool listing_answer(exchange *call, list_reader read, const char *const *columns) {
    bool as_csv = false;
    store_page page;
    if ((columns != NULL && !listing_wants_csv(call, &as_csv)) ||
        !paging_read(call, PAGE_DEFAULT_LIMIT, &page)) {
        return false;
    }
    if (as_csv) {
        return stream_table(call, read, columns);
    }
    json_t *items = read(call, page);
    size_t found = json_array_size(items);
    json_array_remove(items, (size_t)page.limit - 1);
    return items != NULL && paging_answer(call, items, found, take_keys(items));
}

/* The key of an item is its place in the list, from 1. */
static bool answer_slice(exchange *call, const json_t *items, store_page page) {
    size_t total = json_array_size(items);
    size_t first = (uint64_t)page.after < total ? (size_t)page.after : total;
    json_t *slice = json_array();
    for (size_t i = first; i < total && i + 1 < first + (size_t)page.limit; i++) {
        json_array_append(slice, json_array_get(items, i));
    }
    return paging_answer(call, slice, total - first, (int64_t)(first + json_array_size(slice)));
}

bool listing_answer_whole(exchange *call, json_t *items, const char *const *columns) {
    bool as_csv = false;
    store_page page;
    bool good = items != NULL && (columns == NULL || listing_wants_csv(call, &as_csv)) &&
                paging_read(call, PAGE_DEFAULT_LIMIT, &page);
    if (good && as_csv) {
        begin_table(call);
        csv_append_header(&call->body, columns);
        append_rows(&call->body, columns, items);
    } else if (good) {
        answer_slice(call, items, page);
    }
    json_decref(items);
    return good;
}

json_t *listing_first(exchange *call, json_t *items, const char *what) {
    take_keys(items);
    json_t *first = json_incref(json_array_get(items, 0));
    if (items != NULL && first == NULL) {
        failure_set(&call->why, FAILURE_NOT_FOUND, "there is no such %s", what);
    }
    json_decref(items);
    return first;
}
