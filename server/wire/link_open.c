/* Making links, from either end, and releasing them. */
#include "wire/link_state.h"

#include <netinet/tcp.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/url.h"

enum { OPENING_PATIENCE_S = 10 };

#define KEEPALIVE_PAUSE_NS (200 * MILLISECOND_NS)

/* Making and destroying a context touches the library's globals. */
static pthread_mutex_t library_lock = PTHREAD_MUTEX_INITIALIZER;

static bool split(const char *url, url_parts *parts, failure *why) {
    /* To libwebsockets, a host that starts with a plus is a Unix socket. */
    return (url_parse(url, parts) && parts->host[0] != '+' &&
            (text_equal(parts->scheme, "ws") || text_equal(parts->scheme, "wss"))) ||
           FAIL(why, FAILURE_INVALID, "\"%.200s\" is not a URL such as ws://localhost:7654", url);
}

bool link_check_url(const char *url, failure *why) {
    url_parts parts;
    return split(url, &parts, why);
}

static wire_link *create(int port, uint64_t options) {
    /*
     * It hangs up after this long without a pong. Equal times turn its own pings off: they
     * overwrite the payload of a pong that it has yet to send, and the peer then takes us for dead.
     */
    static const lws_retry_bo_t IDLING = {.secs_since_valid_ping = 90,
                                          .secs_since_valid_hangup = 90};
    wire_link *link = memory_new(1, sizeof *link);
    link->lock = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    link->max_message_bytes = LINK_MAX_MESSAGE_BYTES;
    struct lws_context_creation_info settings = {
        .port = port,
        .protocols = LINK_PROTOCOLS,
        .options = options,
        .user = link,
        .gid = -1,
        .uid = -1,
        .fd_limit_per_thread = 8,
        .http_proxy_address = "", /* or it would take $http_proxy, even to reach this machine */
        .retry_and_idle_policy = &IDLING,
    };
    pthread_mutex_lock(&library_lock);
    lws_set_log_level(0, NULL);
    link->context = lws_create_context(&settings);
    pthread_mutex_unlock(&library_lock);
    if (link->context == NULL) {
        link_end(link, 0, "libwebsockets cannot start");
    }
    return link;
}

static wire_link *await_opening(wire_link *link, failure *why) {
    int64_t deadline_ns = clock_now_ns() + OPENING_PATIENCE_S * SECOND_NS;
    while (!link->is_established && link_why_closed(link) == NULL && clock_now_ns() < deadline_ns) {
        link_service(link, deadline_ns);
    }
    if (link->is_established) {
        link->keepalive = ticker_start(KEEPALIVE_PAUSE_NS, link_keep_alive, link, why);
    } else {
        link_end(link, 0, "there was no answer");
        failure_set(why, FAILURE_SYSTEM, "%s", link_why_closed(link));
    }
    if (link->keepalive == NULL) {
        link_free(link);
        return NULL;
    }
    return link;
}

wire_link *link_connect(const char *url, failure *why) {
    url_parts parts;
    if (!split(url, &parts, why)) {
        return NULL;
    }
    bool is_secure = text_equal(parts.scheme, "wss");
    wire_link *link =
        create(CONTEXT_PORT_NO_LISTEN, is_secure ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0);
    const char *unbracketed = parts.host + (parts.host[0] == '[');
    char *address = text_format("%.*s", (int)strcspn(unbracketed, "]"), unbracketed);
    int usual_port = is_secure ? 443 : 80;
    struct lws_client_connect_info request = {
        .context = link->context,
        .address = address,
        .host = parts.host,
        .port = parts.port != 0 ? parts.port : usual_port,
        .path = parts.target,
        .ssl_connection = (is_secure ? LCCSCF_USE_SSL : 0) | LCCSCF_HTTP_NO_FOLLOW_REDIRECT,
        .alpn = "http/1.1",
    };
    if (link->context != NULL && lws_client_connect_via_info(&request) == NULL) {
        link_end(link, 0, "the connection failed");
    }
    link = await_opening(link, why);
    free(address);
    if (link == NULL) {
        failure_prefix(why, "cannot reach %s", url);
    }
    return link;
}

wire_link *link_accept(int socket_fd, failure *why) {
    wire_link *link = create(CONTEXT_PORT_NO_LISTEN_SERVER, 0);
    setsockopt(socket_fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (link->context == NULL) {
        close(socket_fd);
    } else if (lws_adopt_socket(link->context, socket_fd) == NULL) { /* which closes it */
        link_end(link, 0, "the connection could not be taken on");
    }
    return await_opening(link, why);
}

static void empty(link_queue *queue) {
    while (queue->first != NULL) {
        link_item item = link_queue_take(queue);
        json_decref(item.message);
        buffer_free(&item.text);
    }
}

void link_free(wire_link *link) {
    if (link == NULL) {
        return;
    }
    ticker_stop(link->keepalive);
    if (link->context != NULL) {
        link_close(link, LINK_DONE, "goodbye");
        pthread_mutex_lock(&library_lock);
        lws_context_destroy(link->context);
        pthread_mutex_unlock(&library_lock);
    }
    empty(&link->received);
    empty(&link->unsent);
    buffer_free(&link->partial);
    pthread_mutex_destroy(&link->lock);
    free(link);
}
