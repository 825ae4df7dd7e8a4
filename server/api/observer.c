#include "api/observer.h"

#include <string.h>

#include "api/feed.h"
#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "store/matches.h"
#include "store/tokens.h"
#include "wire/handshake.h"
#include "wire/messages.h"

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

static bool stream(observer *self, match_feed *feed, failure *why) {
    int64_t due_ns = 0;
    deliver(self, message_with("BotListUpdate", json_pack("{s[]}", "bots")));
    while (is_present(self) && !feed_has_ended(feed)) {
        json_t *message = NULL;
        if (!feed_next(feed, &message, why)) {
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

/* An observer's secret is an API token. One that is not is passed over: official clients keep one.
 */
static bool check_access(const api_settings *settings, const char *secret, int64_t match_id,
                         caller *who, failure *why) {
    return (secret == NULL || store_find_token(settings->db, TOKEN_API, secret, who, why)) &&
           (!settings->members_only || who->account_id != 0 ||
            FAIL(why, FAILURE_FORBIDDEN,
                 "this server is for members; give an API token as the secret")) &&
           store_check_match_shown(settings->db, who, match_id, why);
}

void observer_serve(const api_settings *settings, admission *claim, wire_link *link,
                    const char *secret, const atomic_bool *stopping) {
    observer self = {.link = link, .stopping = stopping, .tps = DEFAULT_TPS};
    failure why;
    int64_t match_id = 0;
    caller who = {0};
    bool may_watch = read_request(&self, &match_id, &why) &&
                     check_access(settings, secret, match_id, &who, &why);
    port_role role = who.account_id == 0 ? ROLE_ANONYMOUS_OBSERVER : ROLE_OBSERVER;
    if (may_watch && !admission_ask(claim, role, link)) {
        return;
    }
    match_feed *feed = may_watch ? feed_open(settings->db, match_id, &why) : NULL;
    if (feed != NULL && stream(&self, feed, &why)) {
        if (link_was_closed_by_us(link)) {
            log_info("an observer of match %lld was dropped: %s", (long long)match_id,
                     link_why_closed(link));
        } else if (feed_has_ended(feed)) {
            link_close(link, LINK_DONE, "the match is over");
        }
    } else if (failure_is_users(&why)) {
        link_close(link, LINK_REFUSED, "%s", why.message);
    } else {
        log_error("cannot stream match %lld: %s", (long long)match_id, why.message);
        link_close(link, LINK_OUR_FAULT, "the match cannot be read just now");
    }
    feed_close(feed);
}
