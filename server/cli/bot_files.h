/* The bots that a command line gives: as files or folders, perhaps with ":NAME", or by name. */
#pragma once

#include "archive/submission.h"
#include "base/text.h"
#include "cli/options.h"

/* All zeros will do. Release it with bot_sources_free(). */
typedef struct {
    int java_release;
    text_list folders; /* where names are looked up, besides the samples */
    text_list helpers; /* Java files that were named beside a robot's, and hold no robot */
} bot_sources;

void bot_sources_free(bot_sources *sources);

/* Moves such files out of the operands, so that `*.java` stands for the robots among them. */
void bot_sources_take_helpers(bot_sources *sources, command_line *line);

bool bot_file_is_meant(const char *argument);

/* It looks only where Robocode would have put it. */
bool bot_is_in_folders(const bot_sources *sources, bot_reference wanted);

/*
 * After each of these, whatever its outcome, the caller frees the submission. They tell the user of
 * any bot that they passed over. `robot` may be NULL.
 */
bool bot_read_path(const bot_sources *sources, const char *path, const char *robot,
                   submission *found, failure *why);
bool bot_read_named(const bot_sources *sources, bot_reference wanted, submission *found,
                    failure *why);
bool bot_read_file_argument(const bot_sources *sources, const char *argument, submission *found,
                            failure *why);
bool bot_read_argument(const bot_sources *sources, const char *argument, submission *found,
                       failure *why);

/* For a look at what a file or a folder holds. It tells the user nothing. */
bool bot_read_quietly(const char *path, submission *found, failure *why);

/* Prints a build's errors as javac does. */
void bot_print_build_errors(const json_t *errors);
