#include "scene/scene.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

const char *const LAYER_NAMES[] = {
    "backdrop", "ground",          "zones", "zones-animated", "marks",   "marks-animated",
    "wrecks",   "wrecks-animated", "scans", "trace",          "bullets", "bullets-animated",
    "walls",    "walls-animated",  "tanks", "tanks-animated", "overlay", "overlay-animated",
    NULL};

static const char *const PLACE_FIELDS[PLACEMENT_FIELD_COUNT] = {"x", "y", "angle", "scale",
                                                                "opacity"};
static const double USUAL_PLACE[PLACEMENT_FIELD_COUNT] = {0, 0, 0, 1, 1};

bool layers_parse(const char *list, layer_set *chosen, failure *why) {
    char *copy = text_copy(list);
    char *valid = text_join(LAYER_NAMES);
    bool good = true;
    *chosen = 0;
    for (char *rest = copy; good && rest != NULL;) {
        const char *name = strsep(&rest, ",");
        *chosen |= 1U << text_index(name, LAYER_NAMES);
        good = text_is_among(name, LAYER_NAMES) ||
               FAIL(why, FAILURE_INVALID, "there is no layer \"%.80s\"; the layers are %s", name,
                    valid);
    }
    free(valid);
    free(copy);
    return good;
}

void scene_clear(scene *picture) {
    picture->text.size = 0;
    for (int i = 0; i < LAYER_COUNT; i++) {
        picture->layers[i].count = 0;
    }
}

void scene_free(scene *picture) {
    buffer_free(&picture->text);
    for (int i = 0; i < LAYER_COUNT; i++) {
        free(picture->layers[i].items);
    }
}

static double rounded(double value, double parts) {
    return round(value * parts) / parts + 0.0; /* not -0 */
}

/* Its shapes are the scene's text from `start` on. */
static void add_item(scene *picture, item_name name, placement place, size_t start) {
    scene_item item = {.place = {rounded(place.x, 10), rounded(place.y, 10),
                                 rounded(place.angle, 10), rounded(1 + place.growth, 100),
                                 rounded(1 - place.fading, 100)},
                       .start = start,
                       .size = picture->text.size - start};
    snprintf(item.id, sizeof item.id, "%c%04d", name.letter, name.number);
    LIST_ADD(&picture->layers[name.target], item);
}

void scene_add(scene *picture, item_name name, placement place, art drawing) {
    size_t start = picture->text.size;
    if (picture->wanted >> name.target & 1) {
        art_append(&picture->text, &drawing);
        add_item(picture, name, place, start);
    }
}

void scene_add_shapes(scene *picture, item_name name, bytes shapes) {
    size_t start = picture->text.size;
    if (picture->wanted >> name.target & 1) {
        buffer_append(&picture->text, shapes.data, shapes.size);
        add_item(picture, name, (placement){0}, start);
    }
}

static int compare_items(const void *left, const void *right) {
    return strcmp(((const scene_item *)left)->id, ((const scene_item *)right)->id);
}

void scene_finish(scene *picture) {
    for (int i = 0; i < LAYER_COUNT; i++) {
        if (picture->layers[i].count > 1) {
            qsort(picture->layers[i].items, picture->layers[i].count, sizeof(scene_item),
                  compare_items);
        }
    }
}

/* Opens a member whose value is an object, and returns where it began. */
static size_t open_member(buffer *out, const char *name) {
    size_t start = out->size;
    buffer_append(out, "\"", 1);
    buffer_append(out, name, strlen(name));
    buffer_append(out, "\":{", 3);
    return start;
}

/* Each member ends in a comma, which the brace replaces. One that stayed empty can be taken back.
 */
static void close_member(buffer *out, size_t start, bool keep_empty) {
    bool is_empty = out->data[out->size - 1] == '{';
    if (is_empty && !keep_empty) {
        out->size = start;
        return;
    }
    out->size -= !is_empty;
    buffer_append(out, "},", 2);
}

/* An item, with the text that its shapes are in; or nothing. */
typedef struct {
    const scene_item *item;
    const buffer *text;
} version;

static void append_item(buffer *out, version old, version new) {
    size_t start = open_member(out, new.item->id);
    const double *old_place = old.item == NULL ? USUAL_PLACE : old.item->place;
    for (int i = 0; i < PLACEMENT_FIELD_COUNT; i++) {
        /* A null, so that playing to a turn leaves the very same state as seeking to it. */
        if (new.item->place[i] != old_place[i] && new.item->place[i] == USUAL_PLACE[i]) {
            buffer_printf(out, "\"%s\":null,", PLACE_FIELDS[i]);
        } else if (new.item->place[i] != old_place[i]) {
            buffer_printf(out, "\"%s\":%g,", PLACE_FIELDS[i], new.item->place[i]);
        }
    }
    const uint8_t *shapes = new.text->data + new.item->start;
    if (old.item == NULL || old.item->size != new.item->size ||
        memcmp(old.text->data + old.item->start, shapes, new.item->size) != 0) {
        buffer_printf(out, "\"shapes\":");
        buffer_append(out, shapes, new.item->size);
        buffer_append(out, ",", 1);
    }
    close_member(out, start, false);
}

static void append_layer(buffer *out, const scene *before, const scene *after, int index) {
    const scene_layer *old = &before->layers[index];
    const scene_layer *new = &after->layers[index];
    for (size_t i = 0, j = 0; i < old->count || j < new->count;) {
        int order = (i == old->count) - (j == new->count);
        order = order != 0 ? order : compare_items(&old->items[i], &new->items[j]);
        if (order < 0) {
            buffer_printf(out, "\"%s\":null,", old->items[i++].id);
        } else {
            append_item(out, (version){order == 0 ? &old->items[i++] : NULL, &before->text},
                        (version){&new->items[j++], &after->text});
        }
    }
}

void scene_append_patch(buffer *out, const scene *before, const scene *after) {
    static const scene EMPTY;
    buffer_append(out, "{", 1);
    for (int index = 0; index < LAYER_COUNT; index++) {
        if (after->wanted >> index & 1) {
            size_t start = open_member(out, LAYER_NAMES[index]);
            append_layer(out, before == NULL ? &EMPTY : before, after, index);
            close_member(out, start, before == NULL);
        }
    }
    close_member(out, 0, true);
    out->size--;
}
