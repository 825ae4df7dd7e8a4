#include "matches/observers.h"

#include <stdatomic.h>
#include <string.h>

#include "accounts/tokens.h"
#include "base/clock.h"
#include "base/json.h"
#include "base/log.h"
#include "base/text.h"
#include "matches/observer_stream.h"
#include "policy/policy.h"
#include "wire/handshake.h"
#include "wire/link.h"
#include "wire/messages.h"
#include "wire/parsing.h"

enum { DEFAULT_TPS = 30, MAX_TPS = 10000, FULL_SPEED = -1, READING_PATIENCE_S = 20 };
enum { MAX_MESSAGES = 100 }; /* an observer has nothing to say */

#define SLICE_NS (250 * MILLISECOND_NS)

typedef struct {
    wire_link *link;
    const atomic_bool *stopping;
    int64_t tps;
    int message_count;
} observer;

static bool is_present(const observer *self) {
    return link_why_closed(self->link) == NULL && !*self->stopping;
}

static void listen_until(observer *self, int64_t deadline_ns) {
    do {
        json_t *message = link_receive(self->link, clock_slice_end_ns(SLICE_NS, deadline_ns));
        handshake_refuse_control(self->link, message);
        if (message != NULL && ++self->message_count > MAX_MESSAGES) {
            link_close(self->link, LINK_REFUSED, "an observer may only listen");
        }
        json_decref(message);
    } while (is_present(self) && clock_now_ns() < deadline_ns);
}

/* Waits until it has been taken, so that a slow reader costs no memory. */
static void deliver(observer *self, json_t *message) {
    int64_t deadline_ns = clock_now_ns() + READING_PATIENCE_S * SECOND_NS;
    link_send(self->link, message);
    while (is_present(self) && !link_flush(self->link, clock_now_ns() + SLICE_NS)) {
        if (clock_now_ns() > deadline_ns) {
            link_close(self->link, LINK_REFUSED, "messages were left unread");
        }
    }
}

static bool send_match(observer *self, observer_stream *stream, failure *why) {
    int64_t due_ns = 0;
    deliver(self, message_with("BotListUpdate", json_pack("{s[]}", "bots")));
    while (is_present(self) && !observer_stream_has_ended(stream)) {
        json_t *message = NULL;
        if (!observer_stream_next(stream, &message, why)) {
            return false;
        }
        if (message == NULL) {
            listen_until(self, clock_now_ns() + SLICE_NS);
            continue;
        }
        if (message_is(message, "TickEventForObserver")) {
            listen_until(self, due_ns);
            /* After a wait it carries on at its pace, and does not rush to catch up. */
            due_ns = due_ns < clock_now_ns() - SLICE_NS ? clock_now_ns() : due_ns;
            due_ns += self->tps == FULL_SPEED ? 0 : SECOND_NS / self->tps;
        }
        deliver(self, message);
    }
    return true;
}

static bool read_request(observer *self, int64_t *match_id, failure *why) {
    static const char PREFIX[] = "/matches/";
    const char *path = link_path(self->link);
    const char *tps = link_parameter(self->link, "tps");
    if (!text_starts_with(path, PREFIX) || !text_to_integer(path + strlen(PREFIX), match_id)) {
        return FAIL(why, FAILURE_INVALID, "an observer names its match in the URL: /matches/ID");
    }
    return tps == NULL ||
           (text_to_integer(tps, &self->tps) &&
            (self->tps == FULL_SPEED || (self->tps > 0 && self->tps <= MAX_TPS))) ||
           FAIL(why, FAILURE_INVALID, "tps must be from 1 to %d, or -1 for no limit", MAX_TPS);
}

/* The secret is an API token. One that is not is passed over, since official clients keep one. */
static bool identify(const websocket_client *client, caller *who, failure *why) {
    const char *secret = json_string_value(json_field(client->handshake, "secret"));
    return (secret == NULL || token_find(client->settings->db, TOKEN_API, secret, who, why)) &&
           (policy_allows(who, ACTION_READ,
                          (policy_facts){.members_only = client->settings->members_only}) ||
            FAIL(why, FAILURE_FORBIDDEN,
                 "this server is for members; give an API token as the secret"));
}

static void end_well(wire_link *link, const observer_stream *stream) {
    if (link_was_closed_by_us(link)) {
        log_info("an observer of match %lld was dropped: %s",
                 (long long)observer_stream_match(stream)->id, link_why_closed(link));
    } else if (observer_stream_has_ended(stream)) {
        link_close(link, LINK_DONE, "the match is over");
    }
}

static void end_badly(wire_link *link, int64_t match_id, const failure *why) {
    if (failure_is_users(why)) {
        link_close(link, LINK_REFUSED, "%s", why->message);
    } else {
        log_error("cannot stream match %lld: %s", (long long)match_id, why->message);
        link_close(link, LINK_OUR_FAULT, "the match cannot be read just now");
    }
}

void observer_serve(const websocket_client *client) {
    observer self = {.link = client->link, .stopping = client->stopping, .tps = DEFAULT_TPS};
    failure why;
    int64_t match_id = 0;
    caller who = {0};
    observer_stream *stream = read_request(&self, &match_id, &why) && identify(client, &who, &why)
                                  ? observer_stream_open(client->settings->db, &who, match_id, &why)
                                  : NULL;
    websocket_role role = who.account_id == 0 ? ROLE_ANONYMOUS_OBSERVER : ROLE_OBSERVER;
    if (stream == NULL) {
        end_badly(self.link, match_id, &why);
    } else if (websocket_slot_take(client->slot, role, self.link)) {
        if (send_match(&self, stream, &why)) {
            end_well(self.link, stream);
        } else {
            end_badly(self.link, match_id, &why);
        }
    }
    observer_stream_close(stream);
}
