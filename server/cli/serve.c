/* `tankard serve`: the REST API, a worker, and unless told of another, its own PostgreSQL. */
#include <stdlib.h>
#include <sys/resource.h>

#include "accounts/tokens.h"
#include "base/clock.h"
#include "base/log.h"
#include "base/ticker.h"
#include "bots/lobby.h"
#include "cli/commands.h"
#include "cli/features.h"
#include "cli/serve_greeting.h"
#include "cli/serve_samples.h"
#include "cli/serve_settings.h"
#include "db/database.h"
#include "hosts/java.h"
#include "http/address.h"
#include "http/server.h"
#include "http/settings.h"
#include "http/websocket_server.h"
#include "jobs/scheduler.h"
#include "matches/observers.h"
#include "news/sender.h"
#include "previews/pages.h"
#include "replays/retention.h"

enum { API_CONNECTIONS = 10, OLDEST_JAVA_RELEASE = 17, PRUNING_PAUSE_S = 60 };

/* *made is a token to show, which the caller frees; or NULL if the user has one already. */
static bool settle_admin_token(database *db, const serve_settings *settings, char **made,
                               failure *why) {
    bool was_set = false;
    if (settings->admin_token != NULL) {
        return token_set_admin(db, settings->admin_token, true, &was_set, why);
    }
    char *token = secret_make("tankard");
    bool settled = token_set_admin(db, token, settings->new_token, &was_set, why);
    if (was_set) {
        *made = token;
    } else {
        free(token);
    }
    return settled;
}

static void greet(database *db, const serve_settings *settings, const char *made_token) {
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

static bool prune_replays(void *context) {
    const serve_settings *settings = context;
    bool has_more = false;
    failure why;
    if (!retention_enforce(settings->api.db, &settings->retention, &has_more, &why) &&
        why.kind != FAILURE_UNAVAILABLE) {
        log_error("cannot prune replays: %s", why.message);
    }
    return has_more;
}

static bool run_pruning(service *running, serve_settings *settings, failure *why) {
    if (settings->retention.days == 0 && settings->retention.bytes == 0) {
        return service_run(running, why);
    }
    ticker *pruner = ticker_start(PRUNING_PAUSE_S * SECOND_NS, prune_replays, settings, why);
    bool done = pruner != NULL && service_run(running, why);
    ticker_stop(pruner);
    return done;
}

static bool serve(service *running, serve_settings *settings, failure *why) {
    settings->api.db = running->db;
    settings->api.java_release = java_release();
    settings->api.is_draining = service_is_draining;
    settings->api.pages = PAGE_ROUTES;
    const http_settings api = settings->api;
    settings->samples |= settings->demo;
    if ((settings->samples && !serve_load_samples(api.db, api.java_release, why)) ||
        (settings->demo && !serve_make_demo(api.db, why))) {
        return false;
    }
    allow_many_descriptors();
    int socket_fd = address_listen(&settings->address, "--listen", why);
    http_server *server =
        socket_fd < 0 ? NULL : http_server_start(socket_fd, &api, FEATURE_ROUTES, why);
    websocket_handlers handlers = {lobby_serve_bot, running->remote_bots, observer_serve};
    socket_fd = server == NULL ? -1 : address_listen(&settings->ws_address, "--ws-listen", why);
    websocket_server *port =
        socket_fd < 0 ? NULL : websocket_server_start(socket_fd, &api, &handlers, why);
    scheduler *background = port == NULL ? NULL : scheduler_start(api.db, FEATURE_TASKS, why);
    webhook_sender *sender =
        background == NULL ? NULL : webhook_sender_start(api.db, api.public_url, why);
    /* The token comes last, so that a failed start cannot use up its one showing. */
    char *made_token = NULL;
    bool ready = sender != NULL && settle_admin_token(api.db, settings, &made_token, why);
    if (ready) {
        greet(api.db, settings, made_token);
    }
    free(made_token);
    bool done = ready && run_pruning(running, settings, why);
    webhook_sender_stop(sender);
    scheduler_stop(background);
    websocket_server_stop(port);
    http_server_stop(server);
    return done;
}

int serve_command(int argc, char **argv) {
    serve_settings settings;
    command_line line = serve_read_settings(&settings, argc, argv);
    if (!line.proceed) {
        return line.exit_status;
    }
    failure why;
    service running;

    bool done = service_open(&running, &settings.service, API_CONNECTIONS, &why) &&
                serve(&running, &settings, &why);
    service_close(&running);

    return done ? EXIT_DONE : command_fail(&why);
}
