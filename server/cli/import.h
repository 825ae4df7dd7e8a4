/* The state of one `tankard import`, which the files named import*.c share. */
#pragma once

#include <stdio.h>

#include "archive/participants.h"
#include "cli/remote.h"

typedef struct {
    const char *url, *ladder, *tournament, *jars, *literumble, *game;
    bool retire, force, is_public, dry_run;

    rest_client server;
    http_client *web; /* for the list's links; it never sees the token */
    char *ladder_path, *tournament_path;
    bool is_sealed;     /* the tournament is, so what is new to the server stays private */
    char *account;      /* the token's */
    json_t *loaded_ids; /* a list */
    json_t *failed;     /* a list of what each bad entry starts with: a name, or a file's name */
} import_run;

/* Each reports what is bad, and goes on. False means that going on is pointless. */
bool import_list(import_run *run, const participant_list *list, failure *why);
bool import_folder(import_run *run, const char *folder, failure *why);
bool import_literumble(import_run *run, failure *why);

/* Releases the bot, which is NULL after a failure. `file_name` is that of its hand-in, or NULL. */
bool import_enter(import_run *run, json_t *bot, const char *file_name, failure *why);

/* Returns whether it was the entry's fault, and not the server's. */
bool import_note_failure(import_run *run, const char *start, const failure *why);

/* As one line. Frees the text. */
void import_print(FILE *out, char *text);

/* Names the ladder's bots that were not imported, and if that is confirmed, retires them. */
bool import_retire_others(import_run *run, failure *why);
