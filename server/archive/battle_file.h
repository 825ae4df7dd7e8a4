/* Classic Robocode's .battle files. */
#pragma once

#include "archive/catalog.h"
#include "engine/setup.h"

/* What the file leaves out has Robocode's default. Ranges are not checked here. */
typedef struct {
    int rounds;
    battlefield_rules battlefield;
    bool hide_names;
    int start_count;
    start_position starts[MAX_SEATS]; /* by seat, in a frame's coordinates */
    int bot_count;
    bot_reference bots[MAX_SEATS];
    properties entries; /* holds the names */
} battle_file;

/* The caller frees the battle whatever the outcome. A message names the line at fault. */
bool battle_file_read(bytes content, battle_file *battle, failure *why);
void battle_file_free(battle_file *battle);
