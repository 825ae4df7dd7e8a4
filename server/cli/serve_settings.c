#include "cli/serve_settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/url.h"
#include "http/client_address.h"
#include "http/client_limits.h"
#include "policy/policy.h"

#define DEFAULT_LISTEN "127.0.0.1:7650"
#define DEFAULT_WS_LISTEN "127.0.0.1:7651"

enum { DEFAULT_ABSENCE_S = 300, SHORT_TOKEN_BYTES = 16 };

static bool parse_proxies(const char *value, void *target, failure *why) {
    return proxy_list_parse(value, target, why);
}

static bool parse_gigabytes(const char *value, void *target, failure *why) {
    double gigabytes = 0;
    if (!text_to_number(value, &gigabytes) || gigabytes < 1e-9 || gigabytes > 1e6) {
        return FAIL(why, FAILURE_INVALID, "expected gigabytes, such as 20 or 0.5, not \"%s\"",
                    value);
    }
    *(int64_t *)target = (int64_t)(gigabytes * 1e9);
    return true;
}

static bool parse_address(const char *value, void *target, failure *why) {
    return address_parse(value, target, why);
}

static bool parse_registration(const char *value, void *target, failure *why) {
    *(registration *)target = (registration)text_index(value, REGISTRATION_NAMES);
    return text_is_among(value, REGISTRATION_NAMES) ||
           FAIL(why, FAILURE_INVALID, "expected closed, invitation or open, not \"%s\"", value);
}

/* Spelled as a browser spells an Origin, which it is compared with. */
static bool parse_public_url(const char *value, void *target, failure *why) {
    static char origin[URL_MAX_BYTES];
    url_parts url;
    if (!url_parse(value, &url) || !text_equal(url.target, "/") ||
        !(text_equal(url.scheme, "http") || text_equal(url.scheme, "https"))) {
        return FAIL(why, FAILURE_INVALID, "expected one such as https://example.org, with no path");
    }
    int length = snprintf(origin, sizeof origin, "%s://%s", url.scheme, url.host);
    if (url.port != 0 && url.port != (text_equal(url.scheme, "https") ? 443 : 80)) {
        snprintf(origin + length, sizeof origin - (size_t)length, ":%d", url.port);
    }
    *(const char **)target = origin;
    return true;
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

static command_line parse_flags(serve_settings *settings, int argc, char **argv) {
    quota *usual = &settings->api.usual_quota;
    client_allowance *limits = &settings->api.limits;
    const command_option options[] = {
        {"listen", "HOST:PORT", "Where to serve HTTP (default " DEFAULT_LISTEN ")",
         .parse = parse_address, .target = &settings->address},
        {"ws-listen", "HOST:PORT", "Where to serve WebSocket (default " DEFAULT_WS_LISTEN ")",
         .parse = parse_address, .target = &settings->ws_address},
        {"absence", "SECONDS", "How long a match waits for a remote bot (default 300)",
         .integer = &settings->service.absence_s, .low = 1, .high = 30 * 24 * 3600},
        DATA_FOLDER_OPTIONS(settings->service.database),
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
        {"keep-days", "N", "Prune replays that are older (default: keep them all)",
         .integer = &settings->retention.days, .low = 1, .high = 36500},
        {"keep-size", "GB", "Prune the oldest replays while they take more",
         .parse = parse_gigabytes, .target = &settings->retention.bytes},
        {"trusted-proxy", "CIDR,...", "Believe X-Forwarded-For from these addresses",
         .parse = parse_proxies, .target = &limits->proxies},
        {"request-rate", "N", "Requests a second for each address (default 100; 0 for any)",
         .integer = &limits->requests_per_s, .high = 1000000},
        {"client-connections", "N", "Connections for each address (default 64)",
         .integer = &limits->connections, .low = 1, .high = HTTP_MAX_CONNECTIONS},
        {"client-timeout", "SECONDS", "How long a client may take over a request (default 60)",
         .integer = &limits->timeout_s, .low = 1, .high = 3600},
        {"log-requests", NULL, "Log a line for each request",
         .enabled = &settings->api.logs_requests},
        {"samples", NULL, "Load the sample robots, and queue a first match",
         .enabled = &settings->samples},
        {"demo", NULL, "The same, and make a ladder under each rule set if there is none",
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

command_line serve_read_settings(serve_settings *settings, int argc, char **argv) {
    *settings = (serve_settings){
        .service = service_default_settings(),
        .api.usual_quota = {.bots = 1000, .storage_mb = 256, .matches = 20000},
        .api.limits = {.requests_per_s = 100, .connections = 64, .timeout_s = 60},
    };
    settings->service.absence_s = DEFAULT_ABSENCE_S;
    failure why;
    if (address_parse(DEFAULT_LISTEN, &settings->address, &why) &&
        address_parse(DEFAULT_WS_LISTEN, &settings->ws_address, &why)) {
        command_line line = parse_flags(settings, argc, argv);
        if (!line.proceed || read_admin_token(settings, &why)) {
            return line;
        }
    }
    return (command_line){.exit_status = command_fail(&why)};
}
