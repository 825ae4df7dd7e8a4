/*
 * What a stored jar or zip holds: one bot, which may be a team. None of its code is run. What
 * people hand in goes through submission.h first.
 */
#pragma once

#include <jansson.h>

#include "base/buffer.h"
#include "base/failure.h"
#include "engine/setup.h"

enum {
    PACKAGE_MAX_BYTES = 16 * 1024 * 1024,
    PACKAGE_MAX_UNPACKED_BYTES = 64 * 1024 * 1024, /* this and the next include nested jars */
    PACKAGE_MAX_ENTRIES = 20000,
    PACKAGE_MAX_MENTIONS = 500000,            /* of one class by another, nested jars included */
    PACKAGE_MAX_LIST_BYTES = 4 * 1024 * 1024, /* of a zip's own list of its files */
    PACKAGE_MAX_NESTED_JARS = 32,             /* at any depth */
    PACKAGE_MAX_BOTS = 256,                   /* robots and teams to choose among */
    PACKAGE_MAX_PATH_BYTES = 512,
    PACKAGE_MAX_NAME_BYTES = 128,
    PACKAGE_MAX_VERSION_BYTES = 64,
};

typedef struct {
    char *path; /* as in the jar, such as "sample/Walls.class"; valid UTF-8, with no ".." */
    bytes content;
} package_file;

typedef enum {
    ORIGIN_CLASSIC,
    ORIGIN_HOSTED, /* this and the next are native: written for Tank Royale */
    ORIGIN_REMOTE,
    ORIGIN_NAMED, /* a classic robot that we know only from uploaded results */
    ORIGIN_COUNT
} bot_origin;

/* "classic", "hosted", "remote" or "named". */
const char *bot_origin_name(bot_origin origin);
bot_origin bot_origin_named(const char *name);

typedef enum { RUNTIME_PYTHON, RUNTIME_JAVA, RUNTIME_COUNT } bot_runtime;

/* "python" or "java". */
const char *bot_runtime_name(bot_runtime runtime);

/* The names of a set of them, which has the bit 1 << RUNTIME for each. */
json_t *bot_runtimes_json(unsigned runtimes);

/* How a hosted bot is started. For any other bot it is all zeros. */
typedef struct {
    bot_runtime runtime;
    char *folder;        /* that it runs in, such as "Spin/" */
    char *stem;          /* NAME, of its NAME.json */
    char *program;       /* its main file, such as "Spin/src/Spin.py" */
    char *main_class;    /* if that is compiled Java */
    json_t *description; /* as its Bot API is to read it */
} hosted_start;

typedef struct {
    char *class_name; /* such as "sample.Walls"; or a native bot's name */
    char *version;    /* "" if it has none */
    hosted_start start;
    robot_traits traits;
    size_t file_count;
    const package_file *files; /* its class path: the jar, or the nested jar that holds it */
} package_member;

typedef enum { PACKAGE_ROBOT, PACKAGE_TEAM } package_kind;

/* All strings are valid UTF-8, and "" where the jar says nothing. */
typedef struct {
    bot_origin origin;
    package_kind kind;
    bool is_as_packaged; /* it is described, and in no nested jar, so Robocode takes the file */
    char *name, *version;
    bool has_default_version; /* a hosted bot that declares none */
    unsigned runtimes; /* that a hosted bot's members need, as bot_runtimes_json() takes them */
    char *author, *description, *webpage;
    int code_size; /* bytecode bytes, as the rumble's weight classes count them */
    int member_count;
    package_member *members; /* the leader first */
} bot_package;

typedef struct {
    const char *robot;     /* which robot or team, if the jar has several; else NULL */
    int java_release;      /* refuse classes for a later Java than this, such as 17; 0 admits any */
    const char *file_name; /* if known: its conventional name also tells which bot is meant */
    struct jar_tally *tally; /* if it shares its limits with other jars; else NULL */
} package_options;

/* Keeps no pointer into `jar`. Returns NULL, with a message for the jar's author, if it is bad. */
bot_package *package_read(bytes jar, const package_options *options, failure *why);

bool package_check_name(const char *name, bool is_team, failure *why);

/* Stands for a bot that has no files here. */
bot_package *package_of_remote(const char *name, const char *version);

void package_free(bot_package *package);

/* "nano", "micro", "mini" or "mega". */
const char *package_weight_class(int code_size);
