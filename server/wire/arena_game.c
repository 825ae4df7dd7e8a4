#include "wire/arena_game.h"

#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "wire/handshake.h"

enum { ANSWER_PATIENCE_S = 10, TURN_PATIENCE_S = 30 };

static int64_t slice_end_ns(void) {
    return clock_now_ns() + 100 * MILLISECOND_NS;
}

static bool check_link(wire_link *link, const char *role, failure *why) {
    return link == NULL || link_why_closed(link) == NULL ||
           FAIL(why, FAILURE_SYSTEM, "lost the arena as %s: %s", role, link_why_closed(link));
}

static bool is_worth_waiting(arena_game *self, int64_t deadline_ns, const char *complaint,
                             failure *why) {
    bool sound = check_link(self->controller, "controller", why);
    for (int seat = 0; sound && seat < self->game->seat_count; seat++) {
        sound = check_link(self->bots[seat], "a bot", why);
    }
    if (self->stop != NULL && *self->stop) {
        return FAIL(why, FAILURE_UNAVAILABLE, "the match was stopped");
    }
    return sound && (clock_now_ns() < deadline_ns || FAIL(why, FAILURE_SYSTEM, "%s", complaint));
}

/* Passes over messages of other types. */
static json_t *await_on(arena_game *self, wire_link *link, const char *type, int64_t deadline_ns,
                        const char *complaint, failure *why) {
    do {
        json_t *message = link_receive(link, slice_end_ns());
        if (message_is(message, type)) {
            return message;
        }
        json_decref(message);
    } while (is_worth_waiting(self, deadline_ns, complaint, why));
    return NULL;
}

/* Fills `sessions` with each bot's session id. */
static bool join_bots(arena_game *self, const arena_address *address, json_t *sessions,
                      failure *why) {
    for (int seat = 0; seat < self->game->seat_count; seat++) {
        json_t *greeting = NULL;
        json_t *answer = message_with("BotHandshake", wire_identity(&self->game->players[seat]));
        self->bots[seat] =
            handshake_join(address->url, address->bot_secret, answer, &greeting, why);
        if (self->bots[seat] == NULL) {
            return false;
        }
        json_array_append(sessions, json_object_get(greeting, "sessionId"));
        json_decref(greeting);
    }
    return true;
}

/* Those of the listed bots that are ours, each cut down to its address. */
static json_t *ours_among(const json_t *bots, const json_t *sessions) {
    json_t *found = json_array();
    for (size_t i = 0; i < json_array_size(bots); i++) {
        const json_t *bot = json_array_get(bots, i);
        for (size_t seat = 0; seat < json_array_size(sessions); seat++) {
            if (json_equal(json_object_get(bot, "sessionId"), json_array_get(sessions, seat))) {
                json_array_append_new(found,
                                      json_pack("{sO* sO*}", "host", json_object_get(bot, "host"),
                                                "port", json_object_get(bot, "port")));
            }
        }
    }
    return found;
}

/* Waits for a message whose list of bots has all of ours, and returns their addresses. */
static json_t *await_ours(arena_game *self, const char *type, const char *list,
                          const json_t *sessions, const char *complaint, failure *why) {
    int64_t deadline_ns = clock_now_ns() + ANSWER_PATIENCE_S * SECOND_NS;
    json_t *message = NULL;
    while ((message = await_on(self, self->controller, type, deadline_ns, complaint, why))) {
        json_t *ours = ours_among(json_object_get(message, list), sessions);
        json_decref(message);
        if (json_array_size(ours) == json_array_size(sessions)) {
            return ours;
        }
        json_decref(ours);
    }
    return NULL;
}

/* The server refuses a type that it does not list, though it enforces none of their presets. */
static const char *game_type_for(const json_t *greeting) {
    const char *first =
        json_string_value(json_array_get(json_object_get(greeting, "gameTypes"), 0));
    return first == NULL ? "classic" : first;
}

static bool order_game(arena_game *self, const json_t *greeting, const json_t *sessions,
                       failure *why) {
    json_t *addresses =
        await_ours(self, "BotListUpdate", "bots", sessions, "the arena did not list our bots", why);
    if (addresses == NULL) {
        return false;
    }
    link_send(self->controller, message_with("ChangeTps", json_pack("{si}", "tps", -1)));
    link_send(self->controller,
              message_with("StartGame", json_pack("{so so}", "gameSetup",
                                                  wire_setup(self->game, game_type_for(greeting)),
                                                  "botAddresses", addresses)));
    return true;
}

static bool get_ready(arena_game *self, const json_t *sessions, failure *why) {
    static const char REFUSED[] = "the arena did not start the game, and it never says why not";
    int64_t deadline_ns = clock_now_ns() + ANSWER_PATIENCE_S * SECOND_NS;
    for (int seat = 0; seat < self->game->seat_count; seat++) {
        json_t *start =
            await_on(self, self->bots[seat], "GameStartedEventForBot", deadline_ns, REFUSED, why);
        if (start == NULL) {
            return false;
        }
        self->ids[seat] = (int)json_integer_value(json_object_get(start, "myId"));
        json_decref(start);
    }
    /* Only now, for the server counts the ready bots against those it has told so far. */
    for (int seat = 0; seat < self->game->seat_count; seat++) {
        link_send(self->bots[seat], message_new("BotReady"));
    }
    json_t *ours =
        await_ours(self, "GameStartedEventForObserver", "participants", sessions, REFUSED, why);
    json_decref(ours);
    return ours != NULL;
}

bool arena_game_begin(arena_game *self, const arena_address *address, failure *why) {
    json_t *greeting = NULL;
    json_t *sessions = json_array();
    json_t *answer = message_with("ControllerHandshake",
                                  json_pack("{ss ss}", "name", "Tankard", "version", "1"));
    self->controller =
        handshake_join(address->url, address->controller_secret, answer, &greeting, why);
    bool begun = self->controller != NULL && join_bots(self, address, sessions, why) &&
                 order_game(self, greeting, sessions, why) && get_ready(self, sessions, why);
    const char *version = json_string_value(json_object_get(greeting, "version"));
    snprintf(self->version, sizeof self->version, "%s", version == NULL ? "unknown" : version);
    text_mend(self->version, strlen(self->version));
    json_decref(greeting);
    json_decref(sessions);
    return begun;
}

void arena_game_end(arena_game *self) {
    for (int seat = 0; seat < self->game->seat_count; seat++) {
        link_free(self->bots[seat]);
    }
    link_free(self->controller);
}

static const json_t *peek_until(arena_game *self, int64_t deadline_ns) {
    static const char *const NEWS[] = {"TickEventForObserver",      "RoundEndedEventForObserver",
                                       "GameEndedEventForObserver", "GameStartedEventForObserver",
                                       "GameAbortedEvent",          NULL};
    const json_t *message = link_peek(self->controller, deadline_ns);
    if (message != NULL && !text_is_among(message_type(message), NEWS)) {
        json_decref(link_receive(self->controller, 0));
        return NULL;
    }
    return message;
}

const json_t *arena_game_peek(arena_game *self) {
    return peek_until(self, 0);
}

/* The controller hears all that the bots do, so their own messages are only cleared away. */
static void discard_bots_messages(arena_game *self) {
    for (int seat = 0; seat < self->game->seat_count; seat++) {
        for (int i = 0; i < 100 && link_peek(self->bots[seat], 0) != NULL; i++) {
            json_decref(link_receive(self->bots[seat], 0));
        }
    }
}

const json_t *arena_game_await(arena_game *self, const char *type, failure *why) {
    int64_t deadline_ns = clock_now_ns() + TURN_PATIENCE_S * SECOND_NS;
    const json_t *message = NULL;
    discard_bots_messages(self);
    while ((message = peek_until(self, slice_end_ns())) == NULL) {
        if (!is_worth_waiting(self, deadline_ns, "the arena played no turn for 30 seconds", why)) {
            return NULL;
        }
    }
    if (!message_is(message, type)) {
        failure_set(why, FAILURE_SYSTEM, "the arena broke off the game with %s",
                    message_type(message));
        return NULL;
    }
    return message;
}
