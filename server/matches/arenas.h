/* Outside Tank Royale servers on which matches can be played. Secrets go in, and never come out. */
#pragma once

#include "http/routes.h"
#include "wire/arena_game.h"

typedef struct {
    int64_t id;
    const char *name;
    arena_address address;

} arena_record;

typedef struct {
    arena_record *items;
    size_t count;
    sql_rows *rows;
} arena_list;

/* Newest first; the key is the id. The name may be NULL, for all of them. */
bool arenas_list(database *db, const char *name, db_page page, arena_list *arenas, failure *why);
void arena_list_free(arena_list *arenas);

extern const route ARENA_ROUTES[];
