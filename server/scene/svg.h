/* A scene as an SVG document, with one named group for each layer. */
#pragma once

#include "engine/setup.h"
#include "scene/scene.h"

typedef struct {
    const battlefield_rules *battlefield;
    layer_set layers;
    double zoom;            /* pixels for each of the battlefield's units, where it will be shown */
    double periods;         /* of the animation, that have passed */
    const char *image_href; /* what an image links to, in place of its own link */
    const char *caption;    /* or NULL */
} svg_view;

void svg_append(buffer *out, const scene *picture, const svg_view *view);
