#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

static void *or_abort(void *memory) {
    if (memory == NULL) {
        fputs("tankard: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *memory_new(size_t count, size_t item_size) {
    return or_abort(calloc(count == 0 ? 1 : count, item_size));
}

void *memory_reserve(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    if (items != NULL && wanted <= *capacity) {
        return items;
    }
    size_t grown = *capacity < 8 ? 16 : *capacity * 2;
    *capacity = grown > wanted ? grown : wanted;
    return or_abort(reallocarray(items, *capacity, item_size));
}
