#include "cli/play_remote.h"

#include <netinet/in.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "archive/native_description.h"
#include "base/clock.h"
#include "wire/handshake.h"

/* Where the Bot APIs look if SERVER_URL is not set. */
enum { USUAL_PORT = 7654, HANDSHAKE_PATIENCE_S = 10 };

bool play_remote_is_meant(const char *operand) {
    return text_equal(operand, "remote");
}

void play_remote_add(local_bots *bots) {
    LIST_ADD(bots, (submission){.package = package_of_remote("remote", "")});
}

/* On the usual port if that is free. Returns -1 if it cannot listen at all. */
static int listen_on_loopback(int *port, failure *why) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons(USUAL_PORT),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (fd < 0) {
        failure_set_errno(why, "cannot listen for the remote bot");
        return -1;
    }
    setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    bool is_bound = bind(fd, (struct sockaddr *)&address, size) == 0;
    address.sin_port = 0;
    if (!(is_bound || bind(fd, (struct sockaddr *)&address, size) == 0) ||
        listen(fd, MAX_SEATS) != 0 || getsockname(fd, (struct sockaddr *)&address, &size) != 0) {
        failure_set_errno(why, "cannot listen for the remote bot");
        close(fd);
        return -1;
    }
    *port = ntohs(address.sin_port);
    return fd;
}

/* A secret of the user's own lets a debugger's settings stay the same from one run to the next. */
static char *choose_secret(void) {
    const char *given = getenv("SERVER_SECRET");
    uint8_t random[16];
    char text[2 * sizeof random + 1];
    randombytes_buf(random, sizeof random);
    sodium_bin2hex(text, sizeof text, random, sizeof random);
    return text_copy(given != NULL && given[0] != '\0' ? given : text);
}

static bool check_handshake(const json_t *answer, const char *secret, failure *why) {
    return (message_is(answer, "BotHandshake") ||
            FAIL(why, FAILURE_INVALID, "only a bot can take this seat")) &&
           (text_equal(json_text_at(answer, "secret"), secret) ||
            FAIL(why, FAILURE_INVALID, "its SERVER_SECRET is not the one that Tankard printed")) &&
           native_check_identity(json_text_at(answer, "name"), json_text_at(answer, "version"),
                                 why);
}

/* Returns the bot's handshake. If it is no bot of ours, it returns NULL, and says why. */
static json_t *greet(int socket_fd, const char *secret, wire_link **link) {
    failure why;
    *link = link_accept(socket_fd, &why);
    json_t *answer =
        *link == NULL ? NULL
                      : handshake_greet(*link, clock_now_ns() + HANDSHAKE_PATIENCE_S * SECOND_NS);
    if (*link != NULL && check_handshake(answer, secret, &why)) {
        return answer;
    }
    fprintf(stderr, "Refused a connection: %s. Still waiting.\n", why.message);
    if (*link != NULL) {
        link_close(*link, LINK_REFUSED, "%s", why.message);
    }
    link_free(*link);
    *link = NULL;
    json_decref(answer);
    return NULL;
}

static bool await_bot(int listener_fd, const char *secret, submission *bot, match_plan *plan,
                      int entrant, failure *why) {
    json_t *answer = NULL;
    while (answer == NULL) {
        int socket_fd = accept4(listener_fd, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
        if (socket_fd < 0) {
            failure_set_errno(why, "cannot accept the remote bot");
            return false;
        }
        answer = greet(socket_fd, secret, &plan->links[entrant]);
    }
    package_free(bot->package);
    bot->package = package_of_remote(json_text_at(answer, "name"), json_text_at(answer, "version"));
    bot->package->members[0].traits.droid = json_is_true(json_field(answer, "isDroid"));
    plan->entrants[entrant] = bot->package;
    bool is_debugged = json_is_true(json_field(answer, "debuggerAttached"));
    plan->waits_for_debugger |= is_debugged;
    fprintf(stderr, "%s has connected%s.\n", bot->package->name,
            is_debugged ? " from a debugger, so each turn waits for it" : "");
    json_decref(answer);
    return true;
}

bool play_remote_await(local_bots *bots, match_plan *plan, failure *why) {
    int count = 0;
    for (int i = 0; i < plan->entrant_count; i++) {
        count += plan->entrants[i]->origin == ORIGIN_REMOTE;
    }
    int port = 0;
    int listener_fd = count == 0 ? -1 : listen_on_loopback(&port, why);
    if (listener_fd < 0) {
        return count == 0;
    }
    char *secret = choose_secret();
    fprintf(stderr,
            "Waiting for %d remote bot%s, to be started "
            "with:\nSERVER_URL=ws://127.0.0.1:%d\nSERVER_SECRET=%s\n",
            count, count == 1 ? "" : "s", port, secret);
    bool done = true;
    for (int i = 0; done && i < plan->entrant_count; i++) {
        done = plan->entrants[i]->origin != ORIGIN_REMOTE ||
               await_bot(listener_fd, secret, &bots->items[i], plan, i, why);
    }
    free(secret);
    close(listener_fd);
    return done;
}

void play_remote_close(match_plan *plan) {
    for (int i = 0; i < plan->entrant_count; i++) {
        if (plan->links[i] != NULL) {
            link_flush(plan->links[i], clock_now_ns() + SECOND_NS);
            /* The Python API does not notice a normal close, and would never end. */
            link_close(plan->links[i], LINK_TRY_LATER, "the match is over");
            link_free(plan->links[i]);
        }
    }
}
