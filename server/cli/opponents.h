/* What --against names: bots, melees of them, folders of them, and RoboRunner's challenges. */
#pragma once

#include "archive/challenge.h"

/* The others in one match. */
typedef struct {
    text_list members; /* each as a command line gives a bot */
    char *group;       /* "" if it is in none */
} opponent_line;

typedef struct {
    LIST(opponent_line) lines;
    challenge file; /* the first challenge; its title is NULL if there is none */
    text_list challenge_folders;
} opponent_list;

/* Free the list whatever the outcome. */
bool opponents_read(const text_list *values, opponent_list *found, failure *why);
void opponents_free(opponent_list *found);
