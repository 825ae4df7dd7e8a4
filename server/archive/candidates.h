/* The bots that a project offers, and which of them is meant. */
#pragma once

#include <jansson.h>

#include "archive/project.h"

/* How likely a bot is to be the one that its author means, least first. */
typedef enum {
    RANK_MISPLACED, /* in one of Robocode's own packages */
    RANK_TEST,
    RANK_SAMPLE,
    RANK_MEMBER, /* of a team that is here too */
    RANK_ARCHIVE,
    RANK_DOUBTFUL, /* broken source that was meant as a robot, or a team without its members */
    RANK_COMPILED,
    RANK_SOURCE,
} candidate_rank;

typedef enum {
    CANDIDATE_ROBOT,
    CANDIDATE_TEAM,
    CANDIDATE_NATIVE,
    CANDIDATE_ARCHIVED /* a bot in a jar or a zip inside the project */
} candidate_kind;

typedef struct {
    candidate_kind kind;
    candidate_rank rank;
    char *name, *version;
    char *path;    /* tells two of one name and version apart */
    bytes content; /* two of one name with the same content are one */
    project_class robot;
    const package_file *program; /* of a Tank Royale bot, or NULL */
    struct submission *archived; /* NULL if its archive holds several, and so is still unread */
} candidate;

typedef LIST(candidate) candidate_list;

typedef struct {
    const char *wanted;   /* a team may take its name from this */
    bool prefers_classes; /* to their source, unless they are too new for... */
    int java_release;     /* ...this Java */
} candidate_options;

/* All but the archived ones. The caller frees the list whatever the outcome. */
bool candidates_list(project *from, const candidate_options *options, candidate_list *list,
                     failure *why);

/* Takes over the candidate's strings. Returns false if it was a repeat. */
bool candidates_add(candidate_list *list, candidate added);

/* Leaves `archived` to the caller. */
void candidates_free(candidate_list *list);

/* Whether `wanted` is its name, with or without its package or its version, or its path. */
bool candidate_is_called(const candidate *bot, const char *wanted);

/* One of those that rank highest among the ones so called, or among all; NULL if there is none. */
const candidate *candidates_best(const candidate_list *list, const char *wanted, size_t *tie_count);

/* {name, version, path, robot} for each one of this rank or more. `robot` is what chooses it. */
json_t *candidates_json(const candidate_list *list, const char *wanted, candidate_rank least);

bool class_name_is_sample(const char *dotted_name);
