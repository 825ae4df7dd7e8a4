/* A RoboRumble participants list: lines of "NAME VERSION,URL", perhaps between <pre> tags. */
#pragma once

#include "base/buffer.h"
#include "base/memory.h"

enum { PARTICIPANTS_MAX_BYTES = 4 * 1024 * 1024 };

typedef struct {
    int line;   /* from 1 */
    char *name; /* on a faulty line, its first word */
    char *version;
    char *url;         /* NULL if the line gives the number of a site long gone, or nothing */
    const char *fault; /* NULL if the line is sound */
} participant;

typedef LIST(participant) participant_list;

/* Every line that should be an entry gives one, sound or faulty. */
participant_list participants_parse(bytes content);
void participants_free(participant_list *list);
