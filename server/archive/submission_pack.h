/* Fills in a submission for the bot that was chosen: its name, its one file and its fingerprint. */
#pragma once

#include "archive/candidates.h"
#include "archive/submission.h"

/* Takes the jar as it is, if it holds a bot that can play. `files` are those in it. */
bool submission_pack_jar(bytes jar, const file_set *files, package_options options,
                         submission *found, failure *why);

/* `files` are what assembly.h gathered for a robot or a team. */
bool submission_pack_classic(const candidate *bot, file_set *files, int java_release,
                             submission *found, failure *why);

/* Gathers a Tank Royale bot out of `files`. `zip` is where they came from, or is empty. */
bool submission_pack_native(const candidate *bot, const file_set *files, bytes zip,
                            const submission_options *options, submission *found, failure *why);
