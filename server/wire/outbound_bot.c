#include "wire/outbound_bot.h"

#include "base/clock.h"
#include "base/log.h"
#include "wire/handshake.h"

#define SLICE_NS (100 * MILLISECOND_NS)

static const char GAME_STARTED[] = "GameStartedEventForBot";

bool outbound_bot_join(outbound_bot *party, const char *url, const char *secret,
                       const wire_player *members, failure *why) {
    for (int i = 0; i < party->member_count; i++) {
        json_t *greeting = NULL;
        json_t *answer = message_with("BotHandshake", wire_identity(&members[i]));
        json_object_set_new(answer, "platform", json_string("Classic Robocode, on Tankard"));
        party->links[i] = handshake_join(url, secret, answer, &greeting, why);
        json_decref(greeting);
        if (party->links[i] == NULL) {
            return false;
        }
    }
    return true;
}

void outbound_bot_leave(outbound_bot *party) {
    for (int i = 0; i < party->member_count; i++) {
        link_free(party->links[i]);
        party->links[i] = NULL;
    }
}

static bool is_present(outbound_bot *party, failure *why) {
    for (int i = 0; i < party->member_count; i++) {
        if (link_why_closed(party->links[i]) != NULL && link_peek(party->links[i], 0) == NULL) {
            return FAIL(why, FAILURE_UNAVAILABLE, "lost the server: %s",
                        link_why_closed(party->links[i]));
        }
    }
    return !*party->stop || FAIL(why, FAILURE_UNAVAILABLE, "stopped");
}

/* Drops what is left of earlier games. */
static bool is_invited(wire_link *link, int64_t deadline_ns) {
    const json_t *message = NULL;
    while ((message = link_peek(link, deadline_ns)) != NULL && !message_is(message, GAME_STARTED)) {
        json_decref(link_receive(link, 0));
    }
    return message != NULL;
}

/* For when one member has been invited. The others' invitations follow at once, or not at all. */
static bool accept_invitations(outbound_bot *party, wire_game *game, failure *why) {
    int64_t deadline_ns = clock_now_ns() + 2 * SECOND_NS;
    bool complete = true;
    for (int i = 0; i < party->member_count; i++) {
        if (!is_invited(party->links[i], deadline_ns)) {
            complete = FAIL(why, FAILURE_INVALID, "it leaves out some members of the team");
            continue;
        }
        json_t *start = link_receive(party->links[i], 0);
        party->ids[i] = (int)json_integer_value(json_object_get(start, "myId"));
        complete = complete && wire_read_setup(json_object_get(start, "gameSetup"), game, why);
        json_decref(start);
    }
    return complete;
}

bool outbound_bot_await_game(outbound_bot *party, wire_game *game, failure *why) {
    for (int i = 0; is_present(party, why); i = (i + 1) % party->member_count) {
        if (is_invited(party->links[i], clock_now_ns() + SLICE_NS)) {
            if (accept_invitations(party, game, why)) {
                return true;
            }
            log_warning("staying out of a game: %s", why->message);
        }
    }
    return false;
}

bool outbound_bot_peek(outbound_bot *party, int member, int64_t deadline_ns, const json_t **news,
                       failure *why) {
    wire_link *link = party->links[member];
    for (;;) {
        *news = link_peek(link, clock_slice_end_ns(SLICE_NS, deadline_ns));
        if (message_is(*news, "TickEventForBot") || message_is(*news, "RoundEndedEventForBot")) {
            return true;
        }
        /* The official server never tells bots of an abort, so a new game is the only sign. */
        if (message_is(*news, GAME_STARTED) || message_is(*news, "GameAbortedEvent") ||
            message_is(*news, "GameEndedEventForBot")) {
            return FAIL(why, FAILURE_CONFLICT, "the game was aborted");
        }
        if (*news != NULL) {
            json_decref(link_receive(link, 0));
        } else if (!is_present(party, why)) {
            return false;
        } else if (clock_now_ns() >= deadline_ns) {
            return true;
        }
    }
}
