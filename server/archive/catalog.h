/* The robots and teams that a jar offers, and which of them it is meant as. */
#pragma once

#include "archive/class_path.h"
#include "archive/properties.h"

typedef struct {
    package_kind kind;
    char *name;             /* such as "sample.Walls" */
    char *stem;             /* the same as a path: "sample/Walls" */
    size_t home;            /* its class path */
    bool described;         /* it has a .properties or .team file */
    properties description; /* that file's entries */
    const char *version;    /* among them, or "" */
} catalog_entry;

typedef struct {
    LIST(class_path) class_paths; /* the jar's own, then one for each jar nested in it */
    LIST(catalog_entry) entries;
    size_t mention_count;
} catalog;

/* After either, whatever its outcome, the caller frees the catalog. The second takes the files. */
bool catalog_read_jar(catalog *bots, bytes jar, jar_tally *tally, failure *why);
bool catalog_read_files(catalog *bots, file_set files, failure *why);
void catalog_free(catalog *bots);

bool catalog_check_count(size_t bot_count, failure *why);
bool catalog_check_nesting(int jar_count, failure *why);

/* A robot or team as Robocode's files name one: "a.B", "a.B 1.0", "a.B 1.0*" or "a.B [1.0]". */
typedef struct {
    const char *name;
    const char *version; /* "" if any will do */
    bool loose;          /* the star: it means class files rather than a jar */
} bot_reference;

/* Cuts up the text, and points into it. */
bot_reference bot_reference_parse(char *text);

/* A team's members in order, pointing into `text`. A robot that is not in the jar is NULL. */
typedef struct {
    int count;
    bot_reference references[MAX_SEATS];
    const catalog_entry *robots[MAX_SEATS];
    bool overflows; /* there are more members than seats */
    char *text;     /* the caller frees this */
} team_roster;

team_roster catalog_roster(const catalog *bots, const catalog_entry *team);

/* This one finds no robots. A file that cannot be read has no members. */
team_roster team_roster_read(bytes team_file);

void catalog_explain_absent_member(const char *team, bot_reference member, failure *why);

/* If one of the classes was surely meant as a robot, says why it is none, and returns true. */
bool catalog_explain_near_miss(const class_path *path, failure *why);

/* NULL, with a message for the jar's author, if there is none or nothing tells which is meant. */
const catalog_entry *catalog_choose(const catalog *bots, const package_options *options,
                                    failure *why);
