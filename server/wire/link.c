/* Sending, receiving and closing. */
#include "wire/link_state.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"

#define FAREWELL_NS (500 * MILLISECOND_NS)

/* The library runs its timers and then sleeps anyway, unless it is told not to. */
static void on_alarm(lws_sorted_usec_list_t *alarm) {
    lws_cancel_service(((wire_link *)alarm)->context);
}

void link_service(wire_link *link, int64_t deadline_ns) {
    int64_t left_ns = deadline_ns - clock_now_ns();
    if (left_ns > 0) {
        lws_sul_schedule(link->context, 0, &link->alarm, on_alarm, left_ns / 1000 + 1);
    }
    lws_service(link->context, left_ns > 0 ? 0 : -1);
    lws_sul_cancel(&link->alarm);
}

/* A link that is locked is being serviced by its caller. */
bool link_keep_alive(void *context) {
    wire_link *link = context;
    if (pthread_mutex_trylock(&link->lock) == 0) {
        link_service(link, 0);
        pthread_mutex_unlock(&link->lock);
    }
    return false;
}

/* Sees a close that we have begun through, unless the peer is not listening. */
static void finish_closing(wire_link *link) {
    if (link->verdict != 0) {
        int64_t deadline_ns = clock_now_ns() + FAREWELL_NS;
        while (link->socket != NULL && clock_now_ns() < deadline_ns) {
            link_service(link, deadline_ns);
        }
        link->verdict = 0;
    }
}

const char *link_path(const wire_link *link) {
    return link->path;
}

const char *link_parameter(const wire_link *link, const char *name) {
    for (int i = 0; i < LINK_MAX_PARAMETERS; i++) {
        const char *pair = link->parameters[i];
        if (text_starts_with(pair, name) && pair[strlen(name)] == '=') {
            return pair + strlen(name) + 1;
        }
    }
    return NULL;
}

void link_limit(wire_link *link, size_t max_message_bytes) {
    pthread_mutex_lock(&link->lock);
    link->max_message_bytes = max_message_bytes;
    pthread_mutex_unlock(&link->lock);
}

void link_send(wire_link *link, json_t *message) {
    pthread_mutex_lock(&link->lock);
    if (link->unsent.size > LINK_MAX_BACKLOG_BYTES) {
        link_close(link, LINK_REFUSED, "messages were left unread");
    }
    if (link_why_closed(link) == NULL) {
        link_item item = {0};
        buffer_extend(&item.text, LWS_PRE);
        json_append_exact(&item.text, message);
        item.size = item.text.size - LWS_PRE;
        link_queue_add(&link->unsent, item);
        lws_callback_on_writable(link->socket);
        link_flush(link, 0);
    }
    pthread_mutex_unlock(&link->lock);
    json_decref(message);
}

bool link_flush(wire_link *link, int64_t deadline_ns) {
    pthread_mutex_lock(&link->lock);
    bool worth_trying = true;
    while (link->unsent.first != NULL && link_why_closed(link) == NULL && worth_trying) {
        size_t before = link->unsent.size;
        link_service(link, deadline_ns);
        worth_trying = link->unsent.size < before || clock_now_ns() < deadline_ns;
    }
    bool is_flushed = link->unsent.first == NULL;
    pthread_mutex_unlock(&link->lock);
    return is_flushed;
}

const json_t *link_peek(wire_link *link, int64_t deadline_ns) {
    pthread_mutex_lock(&link->lock);
    bool worth_trying = true;
    while (link->received.first == NULL && link_why_closed(link) == NULL && worth_trying) {
        size_t before = link->partial.size;
        /* The keepalive thread may have used up the wake-up that came with an interruption. */
        link_service(link, link->interrupted ? 0 : deadline_ns);
        worth_trying = !atomic_exchange(&link->interrupted, false) &&
                       (link->partial.size > before + 1024 || clock_now_ns() < deadline_ns);
    }
    finish_closing(link);
    const json_t *message = link->received.first == NULL ? NULL : link->received.first->message;
    pthread_mutex_unlock(&link->lock);
    return message;
}

json_t *link_receive(wire_link *link, int64_t deadline_ns) {
    pthread_mutex_lock(&link->lock);
    json_t *message =
        link_peek(link, deadline_ns) == NULL ? NULL : link_queue_take(&link->received).message;
    pthread_mutex_unlock(&link->lock);
    return message;
}

void link_interrupt(wire_link *link) {
    link->interrupted = true;
    lws_cancel_service(link->context);
}

void link_close(wire_link *link, link_verdict verdict, const char *format, ...) {
    char reason[sizeof link->why_closed];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    pthread_mutex_lock(&link->lock);
    link_end(link, verdict, reason);
    finish_closing(link);
    pthread_mutex_unlock(&link->lock);
}

/* The text is written once, so it can be read without the lock. */
const char *link_why_closed(wire_link *link) {
    pthread_mutex_lock(&link->lock);
    bool is_open = link->why_closed[0] == '\0';
    pthread_mutex_unlock(&link->lock);
    return is_open ? NULL : link->why_closed;
}

bool link_was_closed_by_us(wire_link *link) {
    return link_why_closed(link) != NULL && link->closed_by_us;
}
