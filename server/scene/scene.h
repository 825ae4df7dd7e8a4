/* One picture of a replay: layers of items, each a list of shapes put in some place. */
#pragma once

#include "base/failure.h"
#include "base/memory.h"
#include "scene/art.h"

/* From the bottom up. */
typedef enum {
    LAYER_BACKDROP,
    LAYER_GROUND,
    LAYER_ZONES,
    LAYER_ZONES_ANIMATED,
    LAYER_MARKS,
    LAYER_MARKS_ANIMATED,
    LAYER_WRECKS,
    LAYER_WRECKS_ANIMATED,
    LAYER_SCANS,
    LAYER_TRACE,
    LAYER_BULLETS,
    LAYER_BULLETS_ANIMATED,
    LAYER_WALLS,
    LAYER_WALLS_ANIMATED,
    LAYER_TANKS,
    LAYER_TANKS_ANIMATED,
    LAYER_OVERLAY,
    LAYER_OVERLAY_ANIMATED,
    LAYER_COUNT
} layer;

/* A list that NULL ends, in the order of the enum. */
extern const char *const LAYER_NAMES[];

/* A bit for each. */
typedef unsigned layer_set;
enum { ALL_LAYERS = (1 << LAYER_COUNT) - 1 };

/* Takes names with commas between. A refusal lists the valid ones. */
bool layers_parse(const char *list, layer_set *chosen, failure *why);

enum { SCENE_ANIMATION_MS = 800 };

/* Of an item. One that is all zeros stands at the origin, as large and as solid as it was drawn. */
typedef struct {
    double x, y, angle;
    double growth, fading; /* its scale less 1, and 1 less its opacity */
} placement;

enum { PLACEMENT_FIELD_COUNT = 5 };

typedef struct {
    char id[16];
    double place[PLACEMENT_FIELD_COUNT]; /* x, y, angle, scale, opacity; rounded */
    size_t start, size;                  /* of its shapes, in the scene's text */
} scene_item;

typedef LIST(scene_item) scene_layer;

/* All zeros but for `wanted` is an empty one. */
typedef struct {
    layer_set wanted; /* items for other layers are passed over */
    scene_layer layers[LAYER_COUNT];
    buffer text;
} scene;

void scene_clear(scene *picture);
void scene_free(scene *picture);

/* A layer's items are painted in the order of their ids, which are a letter and a number. */
typedef struct {
    layer target;
    char letter;
    int number;
} item_name;

void scene_add(scene *picture, item_name name, placement place, art drawing);
void scene_add_shapes(scene *picture, item_name name, bytes shapes);

/* Comes after the last item. */
void scene_finish(scene *picture);

/* Appends a JSON merge patch (RFC 7386) that makes one into the other; without `before`, it all. */
void scene_append_patch(buffer *out, const scene *before, const scene *after);
