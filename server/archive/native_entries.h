/* The Tank Royale bots and teams among some files, wherever they lie. */
#pragma once

#include <jansson.h>

#include "archive/jar.h"

typedef struct {
    char *path;          /* of its description; of its program if it has none */
    char *folder;        /* that it is started in: "", or ending in a slash */
    char *stem;          /* NAME, of NAME.json */
    json_t *description; /* as native_description_read() gives it; made up if it has no sound one */
    const package_file *program; /* NULL for a team, or if it has a fault */
    bool is_described;
    failure *fault; /* why it cannot play, or NULL */
} native_entry;

typedef LIST(native_entry) native_entries;

/* Points into the files, which are sorted. Free the entries whatever the outcome. */
bool native_entries_find(const file_set *files, native_entries *found, failure *why);
void native_entries_free(native_entries *all);

const char *native_entry_name(const native_entry *bot);
const char *native_entry_version(const native_entry *bot); /* "" if it declares none */

/* A team's list of members as it writes them, or NULL for a bot. */
const json_t *native_entry_members(const native_entry *bot);

/* A member is written as its folder, its name, or "NAME VERSION". NULL if it is not there. */
const native_entry *native_entries_member(const native_entries *all, const native_entry *team,
                                          const char *written);
bool native_entries_is_member(const native_entries *all, const native_entry *bot);
