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
    link->max_message_bytes = max_message_bytes;
}

void link_send(wire_link *link, json_t *message) {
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
    json_decref(message);
}

bool link_flush(wire_link *link, int64_t deadline_ns) {
    bool worth_trying = true;
    while (link->unsent.first != NULL && link_why_closed(link) == NULL && worth_trying) {
        size_t before = link->unsent.size;
        link_service(link, deadline_ns);
        worth_trying = link->unsent.size < before || clock_now_ns() < deadline_ns;
    }
    return link->unsent.first == NULL;
}

const json_t *link_peek(wire_link *link, int64_t deadline_ns) {
    bool worth_trying = true;
    while (link->received.first == NULL && link_why_closed(link) == NULL && worth_trying) {
        size_t before = link->partial.size;
        link_service(link, deadline_ns);
        worth_trying = !atomic_exchange(&link->interrupted, false) &&
                       (link->partial.size > before + 1024 || clock_now_ns() < deadline_ns);
    }
    finish_closing(link);
    return link->received.first == NULL ? NULL : link->received.first->message;
}

json_t *link_receive(wire_link *link, int64_t deadline_ns) {
    return link_peek(link, deadline_ns) == NULL ? NULL : link_queue_take(&link->received).message;
}

void link_poll(wire_link *link) {
    if (link_why_closed(link) == NULL) {
        link_service(link, 0);
    }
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
    link_end(link, verdict, reason);
    finish_closing(link);
}

const char *link_why_closed(const wire_link *link) {
    return link->why_closed[0] == '\0' ? NULL : link->why_closed;
}

bool link_was_closed_by_us(const wire_link *link) {
    return link->closed_by_us;
}
