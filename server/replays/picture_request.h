/* What the routes that give pictures of a round have in common. */
#pragma once

#include "raster/canvas.h"
#include "replays/playback_request.h"
#include "scene/svg.h"

typedef struct {
    round_playback *round;
    scene picture;
    buffer backdrop, backdrop_url; /* the second holds the image, so that an SVG stands alone */
    svg_view view;
    int width, height; /* in pixels */
} picture_request;

/* Opens the round that the path names, at the battlefield's size. Close it in any case. */
bool picture_request_open(http_request *req, picture_request *self);
void picture_request_close(picture_request *self);

/* Makes it as large as fits in these. */
void picture_request_fit(picture_request *self, int width, int height);

/* Draws the scene of the turn that the path names. */
bool picture_request_draw_turn(http_request *req, picture_request *self);

/* Paints those of the layers that were asked for, of the scene that was last drawn. */
bool picture_request_paint(const picture_request *self, layer_set layers, canvas *target,
                           failure *why);
