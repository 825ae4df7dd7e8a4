/*
 * The one reader of whatever people hand in as a bot: a jar, a source file, a team file, several
 * files, or a project as a folder or a zip. It finds the bot, and reduces the input to that bot's
 * jar, or to the files that its build needs. Reading its own output gives the same bot again.
 *
 * A jar that is as Robocode's packager makes them is kept byte for byte. No code is run.
 */
#pragma once

#include <jansson.h>

#include "archive/catalog.h"

enum { SUBMISSION_FINGERPRINT_BYTES = 32 };

typedef struct submission {
    char *name, *version; /* the version is "" if it declares none */
    bot_package *package; /* NULL if it is yet to be built */
    unsigned runtimes;    /* that a Tank Royale bot needs; 0 for a classic one */
    buffer file;          /* its jar or zip; or else what assembly.h or native_assembly.h gathers */
    uint8_t fingerprint[SUBMISSION_FINGERPRINT_BYTES]; /* of its files, however they were packed */
    char *notice;                                      /* names the bots passed over, or is NULL */
    json_t *choices; /* after a failure to choose, as candidates_json() lists them; else NULL */
} submission;

/* Reads a team's member that is not among its files. FAILURE_NOT_FOUND means that there is none. */
typedef bool member_finder(const void *context, bot_reference wanted, submission *member,
                           failure *why);

typedef struct {
    const char *robot;     /* which bot, if there are several; else NULL */
    const char *usual;     /* the one to take among several, if it is there and `robot` is NULL */
    const char *main_path; /* only a bot in this file will do; or NULL */
    const char *home;      /* the folder on this machine that the files came from; or NULL */
    int java_release;      /* as for package_read() */
    bool prefers_classes;  /* to their source, as Robocode does in its own folders */
    member_finder *find_member; /* or NULL */
    const void *finder_context;
} submission_options;

/* After either, whatever its outcome, the caller frees the submission. `file_name` may be NULL. */
bool submission_read_file(bytes content, const char *file_name, const submission_options *options,
                          submission *found, failure *why);
bool submission_read_files(const file_set *files, const submission_options *options,
                           submission *found, failure *why);

void submission_free(submission *found);

/* Whether they are the same bot of the same files. */
bool submission_is_same(const submission *one, const submission *other);

/* Appends a copy of a bot's file that gives it this version, as RoboRumble clients need. */
bool submission_give_version(bytes jar, const bot_package *bot, const char *version, buffer *out,
                             failure *why);
