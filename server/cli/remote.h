/* What the subcommands that are clients of a server share. JSON is a new reference, or NULL. */
#pragma once

#include "archive/package.h"
#include "cli/options.h"
#include "client/rest.h"

/* A row for a command's table of options. */
#define URL_OPTION(url)                                                                            \
    { "url", "URL", "The server (TANKARD_URL, or " REST_DEFAULT_URL ")", .text = &(url) }

#define TOKEN_HELP "The API token is taken from TANKARD_TOKEN."

typedef struct {
    bool is_private, wants_trial;
} upload_choices;

/* Each returns the bot. The package is what we read of the jar. */
json_t *remote_upload(rest_client *server, const bot_package *package, bytes jar,
                      upload_choices choices, failure *why);
json_t *remote_upload_argument(rest_client *server, const char *argument, upload_choices choices,
                               failure *why);

/* How a request names the bot of a BOT argument. A file is uploaded first. */
json_t *remote_mention(rest_client *server, const char *argument, bool is_private, failure *why);

/* Takes an object with a name and a version. Returns a new string, safe to print. */
char *remote_label(const json_t *bot);

/* Releases `state`, and reads `kind`/ID until that is neither queued nor running. */
json_t *remote_await(rest_client *server, const char *kind, json_t *state,
                     void (*show_progress)(const json_t *state), failure *why);

void remote_print_json(json_t *value);
