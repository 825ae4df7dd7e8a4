/* Rows for a command's table of options, which fill in a database_place. */
#pragma once

#include "cli/options.h"

// clang-format off
#define DATABASE_OPTION(place)                                                                     \
    {"database", "URL", "The PostgreSQL database, as postgresql://USER@HOST/NAME",                 \
     .text = &(place).url}

#define DATA_FOLDER_OPTIONS(place)                                                                 \
    {"data", "DIR", "The folder of Tankard's own database, if there is no --database",             \
     .text = &(place).folder},                                                                     \
    {"postgres", "DIR", "PostgreSQL's bin folder (default: the system's newest)",                  \
     .text = &(place).programs}
// clang-format on
