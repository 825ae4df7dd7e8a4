/* The jars that a worker has used most lately, in memory and by hash. Any thread may call. */
#pragma once

#include <stdbool.h>

#include "base/buffer.h"

typedef struct {
    uint8_t sha256[32];
} jar_hash;

typedef struct jar_cache jar_cache;

jar_cache *jar_cache_create(size_t limit_bytes);
void jar_cache_destroy(jar_cache *self);

/* Appends the jar to `out`, if it is here. */
bool jar_cache_get(jar_cache *self, const jar_hash *hash, buffer *out);

/* Keeps a copy, unless it is larger than the limit. Those unused for longest make room. */
void jar_cache_put(jar_cache *self, bytes jar);
