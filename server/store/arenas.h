/* Outside Tank Royale servers on which matches can be played. */
#pragma once

#include "store/store.h"
#include "wire/arena_game.h"

typedef struct {
    int64_t id;
    const char *name;
    arena_address address;
    int64_t created_at_ms;
} arena_record;

typedef struct {
    arena_record *items;
    size_t count;
    sql_rows *rows;
} arena_list;

/* Newest first; the key is the id. The name may be NULL, for all of them. */
bool store_list_arenas(store *db, const char *name, store_page page, arena_list *arenas,
                       failure *why);
void arena_list_free(arena_list *arenas);

/* Adds it, or gives the arena of that name a new address. A URL belongs to one arena only. */
bool store_put_arena(store *db, const char *name, const arena_address *address, bool *is_new,
                     failure *why);
