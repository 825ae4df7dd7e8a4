/* `tankard serve`: the REST API, a worker, and unless told of another, its own PostgreSQL. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "api/address.h"
#include "api/api.h"
#include "api/port.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/serve_greeting.h"
#include "cli/serve_samples.h"
#include "cli/service.h"
#include "league/steward.h"
#include "pool/java.h"
#include "store/tokens.h"

#define DEFAULT_LISTEN "127.0.0.1:7650"
#define DEFAULT_WS_LISTEN "127.0.0.1:7651"

enum {
    API_CONNECTIONS = 10,
    OLDEST_JAVA_RELEASE = 17,
    DEFAULT_ABSENCE_S = 300,
    SHORT_TOKEN_BYTES = 16,
};

typedef struct {
    service_settings service;
    listen_address address, ws_address;
    api_settings api;
    bool samples, demo, sign_in_link, new_token;
    const char *admin_token; /* from the environment, or NULL */
} serve_settings;

static bool parse_address(const char *value, void *target, failure *why) {
    return address_parse(value, target, why);
}

static bool parse_registration(const char *value, void *target, failure *why) {
    *(registration *)target = (registration)text_index(value, REGISTRATION_NAMES);
    return text_is_among(value, REGISTRATION_NAMES) ||
           FAIL(why, FAILURE_INVALID, "expected closed, invitation or open, not \"%s\"", value);
}

static bool parse_public_url(const char *value, void *target, failure *why) {
    static char url[256];
    const char *scheme_end = strstr(value, "://");
    const char *place = scheme_end == NULL ? "" : scheme_end + strlen("://");
    size_t length = strspn(place, "abcdefghijklmnopqrstuvwxyz0123456789.-:[]");
    snprintf(url, sizeof url, "%.*s", (int)(strlen(value) - strlen(place + length)), value);
    *(const char **)target = url;
    return ((text_starts_with(value, "http://") || text_starts_with(value, "https://")) &&
            length > 0 && length < 240 &&
            (place[length] == '\0' || text_equal(place + length, "/"))) ||
           FAIL(why, FAILURE_INVALID,
                "expected one such as https://example.org, in lower case and with no path");
}

/* Not a flag, because every user of the machine can read a command line. */
static bool read_admin_token(serve_settings *settings, failure *why) {
    const char *token = getenv("TANKARD_ADMIN_TOKEN");
    if (token == NULL || token[0] == '\0') {
        return true;
    }
    for (const char *c = token; *c != '\0'; c++) {
        if (*c <= ' ' || *c > '~') {
            return FAIL(why, FAILURE_INVALID,
                        "TANKARD_ADMIN_TOKEN must be printable ASCII, without spaces or line ends");
        }
    }
    if (strlen(token) < SHORT_TOKEN_BYTES) {
        log_warning("TANKARD_ADMIN_TOKEN is short enough to be guessed");
    }
    settings->admin_token = token;
    return !settings->new_token ||
           FAIL(why, FAILURE_INVALID, "--new-token makes a token, so unset TANKARD_ADMIN_TOKEN");
}

/* *made is a token to show, which the caller frees; or NULL if the user has one already. */
static bool settle_admin_token(store *db, const serve_settings *settings, char **made,
                               failure *why) {
    bool was_set = false;
    if (settings->admin_token != NULL) {
        return store_set_admin_token(db, settings->admin_token, true, &was_set, why);
    }
    char *token = token_make("tankard");
    bool settled = store_set_admin_token(db, token, settings->new_token, &was_set, why);
    if (was_set) {
        *made = token;
    } else {
        free(token);
    }
    return settled;
}

static void greet(store *db, const serve_settings *settings, const char *made_token) {
    char *url = address_url("http", &settings->address);
    char *ws_url = address_url("ws", &settings->ws_address);
    serve_greet(db, &(greeting){url, ws_url,
                                settings->api.public_url == NULL ? url : settings->api.public_url,
                                made_token, settings->admin_token != NULL, settings->samples,
                                settings->sign_in_link});
    free(ws_url);
    free(url);
}

/* A server that plays nothing needs no Java; it then admits what any worker can run. */
static int java_release(void) {
    java_runtime java;
    failure ignored;
    return java_find(&java, &ignored) ? java.release : OLDEST_JAVA_RELEASE;
}

/* The two ports' connections together need more than the usual 1,024. */
static void allow_many_descriptors(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < 8192) {
        limit.rlim_cur = limit.rlim_max < 8192 ? limit.rlim_max : 8192;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

static bool serve(service *running, serve_settings *settings, failure *why) {
    api_settings api = settings->api;
    api.db = running->db;
    api.java_release = java_release();
    settings->samples |= settings->demo;
    if ((settings->samples && !serve_load_samples(api.db, api.java_release, why)) ||
        (settings->demo && !serve_make_demo(api.db, why))) {
        return false;
    }
    allow_many_descriptors();
    int socket_fd = address_listen(&settings->address, "--listen", why);
    api_server *server = socket_fd < 0 ? NULL : api_start(socket_fd, &api, why);
    socket_fd = server == NULL ? -1 : address_listen(&settings->ws_address, "--ws-listen", why);
    wire_port *port = socket_fd < 0 ? NULL : port_start(socket_fd, &api, running->guests, why);
    steward *caretaker = port == NULL ? NULL : steward_start(api.db, api.views, why);
    /* The token comes last, so that a failed start cannot use up its one showing. */
    char *made_token = NULL;
    bool ready = caretaker != NULL && settle_admin_token(api.db, settings, &made_token, why);
    if (ready) {
        greet(api.db, settings, made_token);
    }
    free(made_token);
    bool done = ready && service_run(running, why);
    steward_stop(caretaker);
    port_stop(port);
    api_stop(server);
    return done;
}

static command_line parse_flags(serve_settings *settings, int argc, char **argv) {
    quota *usual = &settings->api.usual_quota;
    const command_option options[] = {
        {"listen", "HOST:PORT", "Where to serve HTTP (default " DEFAULT_LISTEN ")",
         .parse = parse_address, .target = &settings->address},
        {"ws-listen", "HOST:PORT", "Where to serve WebSocket (default " DEFAULT_WS_LISTEN ")",
         .parse = parse_address, .target = &settings->ws_address},
        {"absence", "SECONDS", "How long a match waits for a remote bot (default 300)",
         .integer = &settings->service.absence_s, .low = 1, .high = 30 * 24 * 3600},
        {"data", "DIR", "Where to keep its own database, if there is no --database",
         .text = &settings->service.data_folder},
        SERVICE_OPTIONS(settings->service, 0),
        {"public-url", "URL", "The address at which users reach it, if that is a proxy's",
         .parse = parse_public_url, .target = &settings->api.public_url},
        {"registration", "MODE", "closed (the default), invitation or open",
         .parse = parse_registration, .target = &settings->api.registration},
        {"members-only", NULL, "Let nobody read without an account",
         .enabled = &settings->api.members_only},
        {"quota-bots", "N", "How many bots an author may have (default 1000)",
         .integer = &usual->bots, .high = INT32_MAX},
        {"quota-storage", "MB", "How much they may have uploaded (default 256)",
         .integer = &usual->storage_mb, .high = INT32_MAX},
        {"quota-matches", "N", "How many matches they may have waiting (default 20000)",
         .integer = &usual->matches, .high = INT32_MAX},
        {"samples", NULL, "Load the sample robots, and queue a first match",
         .enabled = &settings->samples},
        {"demo", NULL, "The same, and make a small ladder of them if there is no ladder",
         .enabled = &settings->demo},
        {"sign-in-link", NULL, "Print a link that signs the admin in once",
         .enabled = &settings->sign_in_link},
        {"new-token", NULL, "Replace the admin token, and show the new one",
         .enabled = &settings->new_token},
    };
    const command_syntax syntax = {
        .name = "serve",
        .description =
            "Serves the REST API and plays the queued matches. TANKARD_ADMIN_TOKEN sets\n"
            "the admin token; otherwise the first start makes one and shows it.",
        .options = options,
        .option_count = COUNT_OF(options),
        .reads_environment = true,
    };
    return options_parse(&syntax, argc, argv);
}

int serve_command(int argc, char **argv) {
    serve_settings settings = {
        .service = service_default_settings(),
        .api.usual_quota = {.bots = 1000, .storage_mb = 256, .matches = 20000}};
    failure why;
    settings.service.absence_s = DEFAULT_ABSENCE_S;
    if (!address_parse(DEFAULT_LISTEN, &settings.address, &why) ||
        !address_parse(DEFAULT_WS_LISTEN, &settings.ws_address, &why)) {
        return command_fail(&why);
    }
    command_line line = parse_flags(&settings, argc, argv);
    if (!line.proceed) {
        return line.exit_status;
    }
    if (!read_admin_token(&settings, &why)) {
        return command_fail(&why);
    }
    service running;
    settings.api.views = views_create();
    bool done = service_open(&running, &settings.service, API_CONNECTIONS, &why) &&
                serve(&running, &settings, &why);
    service_close(&running);
    views_destroy(settings.api.views);
    return done ? EXIT_DONE : command_fail(&why);
}
