/*
 * The sample robots and teams of Debian's robocode package, or of the folder that
 * ROBOCODE_SAMPLES names. They are loose classes without a version; here each becomes a jar.
 */
#pragma once

#include "archive/submission.h"

typedef struct sample_set sample_set;

/* Returns NULL, with a message that says what to install, if there are none. */
sample_set *samples_open(failure *why);
void samples_close(sample_set *samples);

/* Names such as "sample.Walls" and "sampleteam.MyFirstTeam", sorted. They last until the close. */
size_t samples_count(const sample_set *samples);
const char *samples_name(const sample_set *samples, size_t index);

/*
 * Appends a jar of that sample alone, for package_read(): the same bytes on every call. An unknown
 * name is FAILURE_NOT_FOUND.
 */
bool samples_make_jar(const sample_set *samples, const char *name, buffer *jar, failure *why);

/* All of that at once. The caller frees the submission whatever the outcome. */
bool samples_read(const char *name, submission *found, failure *why);
