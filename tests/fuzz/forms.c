/* Forms that come over HTTP. */
#include <sys/socket.h>
#include <unistd.h>

#include "http/multipart.h"
#include "http/request.h"
#include "tests/fuzz/fuzz.h"

/* Its reading is private to it, and its handlers need a database. The linker drops those. */
#include "rumble/uploads.c" /* NOLINT(bugprone-suspicious-include) */

void fuzz_rumble(bytes input) {
    http_request req = {0};
    buffer_append(&req.content, input.data, input.size);
    json_t *form = read_form(&req);
    competition_rules terms = {
        .entrants = 2, .settings = {.rounds = 35, .battlefield = {.width = 800, .height = 600}}};
    REQUIRE(check_settings(form, &terms, &req.why) || is_refusal(&req.why));
    for (int side = 0; side < 2; side++) {
        label who = {0};
        battle_side scored = {0};
        if (read_side(form, side, 35, &who, &scored, &req.why)) {
            REQUIRE(is_text(who.name.name) && is_text(who.name.version));
            REQUIRE(scored.score >= 0 && scored.firsts >= 0 && scored.firsts <= 35);
        } else {
            REQUIRE(is_refusal(&req.why));
        }
        free(who.text);
    }
    json_decref(form);
    buffer_free(&req.content);
}

static http_request unwrap(struct MHD_Connection *connection, bytes body, bool *good) {
    http_request req = {.connection = connection};
    buffer_append(&req.content, body.data, body.size);
    *good = multipart_is_used(&req) && multipart_unwrap(&req);
    REQUIRE(*good || (is_refusal(&req.why) && req.why.code == CODE_MALFORMED));
    REQUIRE(req.content.size <= body.size && (req.file_name == NULL || is_text(req.file_name)));
    free(req.file_name);
    return req;
}

/* The input is tried as a whole form, and then as the file in a sound one. */
static void try_form(struct MHD_Connection *connection, bytes input) {
    bool good = false;
    http_request req = unwrap(connection, input, &good);
    buffer_free(&req.content);
    if (memmem(input.data, input.size, "--edge", strlen("--edge")) == NULL) {
        buffer form = {0};
        buffer_printf(&form, "--edge\r\nContent-Disposition: form-data; name=\"file\"\r\n\r\n");
        buffer_append(&form, input.data, input.size);
        buffer_printf(&form, "\r\n--edge--\r\n");
        req = unwrap(connection, buffer_bytes(&form), &good);
        REQUIRE(good && bytes_equal(buffer_bytes(&req.content), input));
        buffer_free(&req.content);
        buffer_free(&form);
    }
}

static enum MHD_Result keep_connection(void *kept, struct MHD_Connection *connection,
                                       const char *url, const char *method, const char *version,
                                       const char *data,
                                       size_t *size, /* NOLINT(readability-non-const-parameter) */
                                       void **state) {
    (void)url, (void)method, (void)version, (void)data, (void)size, (void)state;
    *(struct MHD_Connection **)kept = connection;
    return MHD_YES;
}

/* libmicrohttpd reads forms only for a request, so one is begun over a socket pair, and left open.
 */
static struct MHD_Connection *open_request(void) {
    static const char HEAD[] = "POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 1\r\n"
                               "Content-Type: multipart/form-data; boundary=edge\r\n\r\n";
    static struct MHD_Daemon *server;
    static struct MHD_Connection *connection;
    if (server == NULL) {
        int ends[2];
        REQUIRE(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
        REQUIRE(write(ends[0], HEAD, strlen(HEAD)) > 0);
        server = MHD_start_daemon(MHD_USE_NO_LISTEN_SOCKET, 0, NULL, NULL, keep_connection,
                                  &connection, MHD_OPTION_END);
        struct sockaddr peer = {.sa_family = AF_UNIX};
        REQUIRE(MHD_add_connection(server, ends[1], &peer, sizeof peer) == MHD_YES);
    }
    while (connection == NULL) {
        MHD_run(server);
    }
    return connection;
}

void fuzz_multipart(bytes input) {
    try_form(open_request(), input);
}
