#include "news/sender.h"

#include <curl/curl.h>
#include <stdlib.h>
#include <sys/queue.h>

#include "base/clock.h"
#include "base/ticker.h"
#include "base/version.h"
#include "db/sql.h"
#include "jobs/lease.h"
#include "news/message.h"
#include "news/sender.sql.h"

/* The lease outlasts the patience, so that no other server sends a delivery that is under way. */
enum { PATIENCE_S = 10, LEASE_S = 12, POLL_MS = 200 };

#define REST_NS SECOND_NS
#define TIDYING_NS (60 * SECOND_NS)

typedef struct transfer {
    int64_t delivery_id;
    CURL *handle;
    struct curl_slist *headers;
    TAILQ_ENTRY(transfer) link;
} transfer;

struct webhook_sender {
    database *db;
    const char *public_url;
    CURLM *all;
    TAILQ_HEAD(, transfer) transfers;
    ticker *thread;
    int64_t tidy_at_ns;
};

// NOLINTNEXTLINE(readability-non-const-parameter): libcurl fixes the signature
static size_t discard(char *data, size_t one, size_t size, void *context) {
    (void)data, (void)one, (void)context;
    return size;
}

/* It follows no redirect, so a delivery goes only where an admin has said. */
static void begin_transfer(webhook_sender *self, const json_t *delivery) {
    buffer body = {0};
    text_list headers = {0};
    message_make(delivery,
                 self->public_url == NULL ? json_text_at(delivery, "site_url") : self->public_url,
                 &body, &headers);
    transfer *own = memory_new(1, sizeof *own);
    *own = (transfer){json_integer_at(delivery, "id"), .handle = curl_easy_init()};
    for (size_t i = 0; i < headers.count; i++) {
        own->headers = curl_slist_append(own->headers, headers.items[i]);
    }
    curl_easy_setopt(own->handle, CURLOPT_URL, json_text_at(delivery, "url"));
    curl_easy_setopt(own->handle, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(own->handle, CURLOPT_USERAGENT, "Tankard/" TANKARD_VERSION);
    curl_easy_setopt(own->handle, CURLOPT_HTTPHEADER, own->headers);
    curl_easy_setopt(own->handle, CURLOPT_COPYPOSTFIELDS, buffer_text(&body));
    curl_easy_setopt(own->handle, CURLOPT_WRITEFUNCTION, discard);
    curl_easy_setopt(own->handle, CURLOPT_TIMEOUT, (long)PATIENCE_S);
    curl_easy_setopt(own->handle, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(own->handle, CURLOPT_QUICK_EXIT, 1L); /* or it would wait for a hung lookup */
    curl_easy_setopt(own->handle, CURLOPT_PRIVATE, own);
    curl_multi_add_handle(self->all, own->handle);
    TAILQ_INSERT_TAIL(&self->transfers, own, link);
    text_list_free(&headers);
    buffer_free(&body);
}

static void drop_transfer(webhook_sender *self, transfer *own) {
    TAILQ_REMOVE(&self->transfers, own, link);
    curl_multi_remove_handle(self->all, own->handle);
    curl_easy_cleanup(own->handle);
    curl_slist_free_all(own->headers);
    free(own);
}

static void end_transfer(webhook_sender *self, CURL *handle, CURLcode result) {
    transfer *own = NULL;
    long status = 0;
    curl_off_t retry_after_s = 0;
    curl_easy_getinfo(handle, CURLINFO_PRIVATE, &own);
    curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(handle, CURLINFO_RETRY_AFTER, &retry_after_s);
    char *outcome =
        status == 0 ? text_copy(curl_easy_strerror(result)) : text_format("HTTP %ld", status);
    failure why;
    if (!sql_done(SQL(self->db, &why, SQL_END_ATTEMPT, sql_int(own->delivery_id),
                      sql_bool(status / 100 == 2), sql_text(outcome), sql_int(retry_after_s)))) {
        job_log_failure("note a webhook's answer", &why);
    }
    free(outcome);
    drop_transfer(self, own);
}

static void begin_those_due(webhook_sender *self) {
    failure why;
    bool is_tidy = clock_now_ns() < self->tidy_at_ns;
    self->tidy_at_ns = is_tidy ? self->tidy_at_ns : clock_now_ns() + TIDYING_NS;
    json_t *due = is_tidy || sql_script(self->db, SQL_EXPIRE_DELIVERIES, &why)
                      ? sql_take_list(SQL(self->db, &why, SQL_CLAIM_DELIVERIES, sql_int(LEASE_S)))
                      : NULL;
    if (due == NULL) {
        job_log_failure("send to webhooks", &why);
    }
    for (size_t i = 0; i < json_array_size(due); i++) {
        begin_transfer(self, json_array_get(due, i));
    }
    json_decref(due);
}

static bool send_some(void *context) {
    webhook_sender *self = context;
    begin_those_due(self);
    bool is_busy = !TAILQ_EMPTY(&self->transfers);
    bool has_ended_one = false;
    int64_t until_ns = clock_now_ns() + POLL_MS * MILLISECOND_NS;
    while (is_busy && !has_ended_one && clock_now_ns() < until_ns) {
        curl_multi_poll(self->all, NULL, 0, POLL_MS, NULL);
        curl_multi_perform(self->all, &(int){0});
        for (CURLMsg *ended = NULL; (ended = curl_multi_info_read(self->all, &(int){0})) != NULL;) {
            end_transfer(self, ended->easy_handle, ended->data.result);
            has_ended_one = true;
        }
    }
    return is_busy;
}

webhook_sender *webhook_sender_start(database *db, const char *public_url, failure *why) {
    curl_global_init(CURL_GLOBAL_DEFAULT);
    webhook_sender *self = memory_new(1, sizeof *self);
    *self = (webhook_sender){db, public_url, .all = curl_multi_init()};
    TAILQ_INIT(&self->transfers);
    self->thread = ticker_start(REST_NS, send_some, self, why);
    if (self->thread == NULL) {
        webhook_sender_stop(self);
        return NULL;
    }
    return self;
}

void webhook_sender_stop(webhook_sender *self) {
    if (self == NULL) {
        return;
    }
    ticker_stop(self->thread);
    for (transfer *own = TAILQ_FIRST(&self->transfers), *next = NULL; own != NULL; own = next) {
        next = TAILQ_NEXT(own, link);
        drop_transfer(self, own);
    }
    curl_multi_cleanup(self->all);
    curl_global_cleanup();
    free(self);
}
