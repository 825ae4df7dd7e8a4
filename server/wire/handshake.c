#include "wire/handshake.h"

#include <sodium.h>

#include "base/clock.h"
#include "base/text.h"
#include "engine/royale/royale.h"
#include "wire/messages.h"

enum { GREETING_PATIENCE_S = 10 };

static json_t *new_session_id(void) {
    uint8_t random[16];
    char text[32];
    randombytes_buf(random, sizeof random);
    return json_string(sodium_bin2base64(text, sizeof text, random, sizeof random,
                                         sodium_base64_VARIANT_ORIGINAL_NO_PADDING));
}

/* The Bot APIs refuse a server of another major version, so this is Tank Royale's, not ours. */
static json_t *server_handshake(json_t *session_id) {
    return message_with("ServerHandshake",
                        json_pack("{sO ss ss ss si s[s] s{sb sb}}", "sessionId", session_id, "name",
                                  "Tankard", "variant", "Tank Royale", "version",
                                  ROYALE_RULES_VERSION, "behaviorVersion", 1, "gameTypes", "custom",
                                  "features", "debugMode", false, "breakpointMode", false));
}

json_t *handshake_greet(wire_link *link, int64_t deadline_ns) {
    json_t *session_id = new_session_id();
    link_send(link, server_handshake(session_id));
    json_t *answer = link_receive(link, deadline_ns);
    if (!text_ends_with(message_type(answer), "Handshake")) {
        link_close(link, LINK_REFUSED, "the first message must be a handshake, and come promptly");
    } else if (!json_equal(json_object_get(answer, "sessionId"), session_id)) {
        link_close(link, LINK_REFUSED, "the sessionId is not this connection's");
    }
    json_decref(session_id);
    if (link_why_closed(link) != NULL) {
        json_decref(answer);
        return NULL;
    }
    return answer;
}

bool handshake_refuse_control(wire_link *link, const json_t *message) {
    static const char *const CONTROLS[] = {"ControllerHandshake",
                                           "StartGame",
                                           "StopGame",
                                           "PauseGame",
                                           "ResumeGame",
                                           "NextTurn",
                                           "EnableDebugMode",
                                           "DisableDebugMode",
                                           "BotPolicyUpdate",
                                           "ChangeTps",
                                           NULL};
    bool is_control = text_is_among(message_type(message), CONTROLS);
    if (is_control) {
        link_close(link, LINK_REFUSED, "%s is refused: matches are controlled through the REST API",
                   message_type(message));
    }
    return is_control;
}

wire_link *handshake_join(const char *url, const char *secret, json_t *answer, json_t **greeting,
                          failure *why) {
    wire_link *link = link_connect(url, why);
    *greeting =
        link == NULL ? NULL : link_receive(link, clock_now_ns() + GREETING_PATIENCE_S * SECOND_NS);
    json_t *session_id = json_object_get(*greeting, "sessionId");
    if (!message_is(*greeting, "ServerHandshake") || !json_is_string(session_id)) {
        if (link != NULL) {
            failure_set(why, FAILURE_SYSTEM, "%s is not a Tank Royale server", url);
        }
        link_free(link);
        json_decref(answer);
        json_decref(*greeting);
        *greeting = NULL;
        return NULL;
    }
    json_object_set(answer, "sessionId", session_id);
    if (secret != NULL) {
        json_object_set_new(answer, "secret", json_string(secret));
    }
    link_send(link, answer);
    return link;
}
