#include "client/http.h"

#include <curl/curl.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "base/version.h"

enum { CONNECT_PATIENCE_S = 15, SILENCE_PATIENCE_S = 120, DOWNLOAD_PATIENCE_S = 120 };

struct http_client {
    CURL *handle; /* it keeps connections open from one request to the next */
    const http_request *request;
    buffer *answer;
    bool overflowed;
    curl_off_t retry_after_s;
};

http_client *http_open(void) {
    curl_global_init(CURL_GLOBAL_DEFAULT);
    http_client *client = memory_new(1, sizeof *client);
    client->handle = curl_easy_init();
    return client;
}

void http_close(http_client *client) {
    if (client != NULL) {
        curl_easy_cleanup(client->handle);
        curl_global_cleanup();
        free(client);
    }
}

static size_t take_piece(char *data, size_t one, size_t size, void *context) {
    (void)one;
    http_client *client = context;
    long status = 0;
    curl_easy_getinfo(client->handle, CURLINFO_RESPONSE_CODE, &status);
    if (client->request->sink != NULL && status < 300) {
        return fwrite(data, 1, size, client->request->sink);
    }
    client->overflowed = client->answer->size + size > client->request->size_limit;
    if (client->overflowed) {
        return 0;
    }
    buffer_append(client->answer, data, size);
    return size;
}

static void set_options(http_client *client, const http_request *request) {
    CURL *handle = client->handle;
    curl_easy_setopt(handle, CURLOPT_URL, request->url);
    curl_easy_setopt(handle, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(handle, CURLOPT_REDIR_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(handle, CURLOPT_FOLLOWLOCATION, (long)request->follows_redirects);
    curl_easy_setopt(handle, CURLOPT_MAXREDIRS, 10L);
    curl_easy_setopt(handle, CURLOPT_USERAGENT, "Tankard/" TANKARD_VERSION);
    curl_easy_setopt(handle, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_PATIENCE_S);
    curl_easy_setopt(handle, CURLOPT_TIMEOUT, (long)request->patience_s);
    curl_easy_setopt(handle, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(handle, CURLOPT_LOW_SPEED_TIME, (long)SILENCE_PATIENCE_S);
    curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, take_piece);
    curl_easy_setopt(handle, CURLOPT_WRITEDATA, client);
    if (request->accepts_compression) {
        curl_easy_setopt(handle, CURLOPT_ACCEPT_ENCODING, "");
    }
    if (!text_equal(request->method, "GET")) {
        curl_easy_setopt(handle, CURLOPT_CUSTOMREQUEST, request->method);
        curl_easy_setopt(handle, CURLOPT_POSTFIELDSIZE, (long)request->body.size);
        curl_easy_setopt(handle, CURLOPT_POSTFIELDS,
                         request->body.size == 0 ? "" : (const char *)request->body.data);
    }
}

bool http_send(http_client *client, const http_request *request, long *status, buffer *answer,
               failure *why) {
    char cause[CURL_ERROR_SIZE] = "";
    struct curl_slist *headers = NULL;
    for (const char *const *line = request->headers; line != NULL && *line != NULL; line++) {
        headers = curl_slist_append(headers, *line);
    }
    *client = (http_client){client->handle, request, answer, false, 0};
    set_options(client, request);
    curl_easy_setopt(client->handle, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(client->handle, CURLOPT_ERRORBUFFER, cause);
    CURLcode outcome = curl_easy_perform(client->handle);
    curl_easy_getinfo(client->handle, CURLINFO_RESPONSE_CODE, status);
    curl_easy_getinfo(client->handle, CURLINFO_RETRY_AFTER, &client->retry_after_s);
    curl_easy_reset(client->handle);
    curl_slist_free_all(headers);
    if (client->overflowed) {
        return FAIL(why, FAILURE_TOO_LARGE, "the answer is larger than the limit of %zu MiB",
                    request->size_limit >> 20);
    }
    return outcome == CURLE_OK || FAIL(why, FAILURE_UNAVAILABLE, "%s",
                                       cause[0] == '\0' ? curl_easy_strerror(outcome) : cause);
}

int64_t http_retry_after_s(const http_client *client) {
    return client->retry_after_s;
}

bool http_download(http_client *client, const char *url, size_t size_limit, buffer *out,
                   failure *why) {
    http_request request = {"GET", url, .follows_redirects = true,
                            .patience_s = DOWNLOAD_PATIENCE_S, .size_limit = size_limit};
    long status = 0;
    bool good = http_send(client, &request, &status, out, why) &&
                (status == 200 || FAIL(why, FAILURE_NOT_FOUND, "the answer was HTTP %ld", status));
    if (!good) {
        failure_prefix(why, "cannot download %.300s", url);
    }
    return good;
}

char *http_escape(const char *text) {
    char *escaped = curl_easy_escape(NULL, text, 0);
    char *copy = text_copy(escaped == NULL ? "" : escaped);
    curl_free(escaped);
    return copy;
}
