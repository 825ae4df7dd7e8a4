/* A scene as an SVG document, with one named group for each layer. */
#pragma once

#include "engine/setup.h"
#include "scene/scene.h"

/* Animated shapes stand as they were drawn. An image links to `image_href`, in place of its own. */
void svg_append(buffer *out, const scene *picture, const battlefield_rules *battlefield,
                const char *image_href);
