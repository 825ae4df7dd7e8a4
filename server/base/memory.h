/* Allocation that aborts instead of failing. Sizes that come from outside are capped first. */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed memory for `count` items. */
void *memory_new(size_t count, size_t item_size) __attribute__((returns_nonnull));

/* Returns `items`, moved if that is needed to hold `wanted` of them. New room is not zeroed. */
void *memory_reserve(void *items, size_t *capacity, size_t wanted, size_t item_size)
    __attribute__((returns_nonnull));

/* A growable array: `LIST(bullet) bullets = {0};`. Release it with free(bullets.items). */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot be parenthesised */      \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

/* Appends an item, which may be a compound literal. `list` is a pointer, used several times. */
#define LIST_ADD(list, ...)                                                                        \
    do {                                                                                           \
        (list)->items = memory_reserve((list)->items, &(list)->capacity, (list)->count + 1,        \
                                       sizeof *(list)->items);                                     \
        (list)->items[(list)->count] = (__VA_ARGS__);                                              \
        (list)->count++;                                                                           \
    } while (0)

/* Past its last item. An empty list may have no items to add even zero to. */
#define LIST_END(list) ((list)->count == 0 ? (list)->items : (list)->items + (list)->count)
