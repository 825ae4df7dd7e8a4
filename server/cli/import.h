/* The state of one `tankard import`, which import.c, import_loading.c and import_retiring.c share.
 */
#pragma once

#include "archive/participants.h"
#include "cli/remote.h"

typedef struct {
    const char *url, *ladder, *tournament, *jars;
    bool retire, force, is_public, dry_run;

    rest_client server;
    http_client *web; /* for the list's links; it never sees the token */
    char *ladder_path, *tournament_path;
    char *account;      /* the token's */
    json_t *loaded_ids; /* a list */
    json_t *entered;    /* for each name in the tournament, the bot that this import entered */
    json_t *failed;     /* a list of what each bad entry starts with: a name, or a file's name */
} import_run;

/* Each reports what is bad, and goes on. False means that going on is pointless. */
bool import_list(import_run *run, const participant_list *list, failure *why);
bool import_folder(import_run *run, const char *folder, failure *why);

/* Names the ladder's bots that were not imported, and if that is confirmed, retires them. */
bool import_retire_others(import_run *run, failure *why);
