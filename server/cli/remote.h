/* What the subcommands that are clients of a server share. JSON is a new reference, or NULL. */
#pragma once

#include "cli/bot_files.h"
#include "cli/options.h"
#include "client/rest.h"

/* A row for a command's table of options. */
#define URL_OPTION(url)                                                                            \
    { "url", "URL", "The server (TANKARD_URL, or " REST_DEFAULT_URL ")", .text = &(url) }

#define TOKEN_HELP "The API token is taken from TANKARD_TOKEN."

typedef struct {
    bool is_private, is_public; /* with neither, a new version is as the last one */
    bool is_private_if_new;
    bool wants_trial;
} upload_choices;

/* Refuses --private together with --public. */
bool remote_check_privacy(bool is_private, bool is_public, failure *why);

/* Each returns the bot, once it is built, and prints the errors of a build that fails. */
json_t *remote_upload(rest_client *server, const submission *bot, upload_choices choices,
                      failure *why);
json_t *remote_upload_argument(rest_client *server, const bot_sources *sources,
                               const char *argument, upload_choices choices, failure *why);

/* Releases the bot, which may be NULL, and returns it as it is once public. */
json_t *remote_publish(rest_client *server, json_t *bot, failure *why);

/* Who can see the bot, as words that follow "it is". */
const char *remote_audience(const json_t *bot);

/* Prints a line with the bot's id, and those words. */
void remote_print_audience(FILE *out, const json_t *bot);

/* The newest bot of that name and, unless it is NULL, version; or JSON's null. */
json_t *remote_find(rest_client *server, const char *name, const char *version, failure *why);

/*
 * How a request names the bot of a BOT argument. A file is uploaded first, and so is a bot that
 * the sources' folders have. Unless `is_public`, a
 * version that is new to the server is private, and one that it has stays as it is.
 */
json_t *remote_bot_ref(rest_client *server, const bot_sources *sources, const char *argument,
                       upload_choices choices, failure *why);

/* Takes an object with a name and a version. Returns a new string, safe to print. */
char *remote_label(const json_t *bot);

/* Releases `state`, and reads `kind`/ID until that is neither queued nor running. */
json_t *remote_await(rest_client *server, const char *kind, json_t *state,
                     void (*show_progress)(const json_t *state), failure *why);

/* Releases the bot, which may be NULL, and gives it as it is once any trial has ended. */
json_t *remote_await_trial(rest_client *server, json_t *bot, failure *why);

/* A tournament that is NULL is not. */
bool remote_is_sealed(rest_client *server, const char *tournament, bool *is_sealed, failure *why);
