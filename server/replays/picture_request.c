#include "replays/picture_request.h"

#include <math.h>

bool picture_request_open(http_request *req, picture_request *self) {
    *self = (picture_request){0};
    self->round = playback_request_layers(req, &self->picture.wanted)
                      ? playback_request_open(req, NULL)
                      : NULL;
    if (self->round == NULL) {
        return false;
    }
    const scene_setup *setup = &self->round->setup;
    bool good = setup->backdrop[0] == '\0' || !(self->picture.wanted >> LAYER_BACKDROP & 1) ||
                backdrop_read(req->db, req->ids[0], BACKDROP_MAX_BYTES, &self->backdrop, &req->why);
    bytes image = buffer_bytes(&self->backdrop);
    if (image.size > 0) {
        buffer_printf(&self->backdrop_url, "data:%s;base64,", backdrop_type(image));
        buffer_append_base64(&self->backdrop_url, image);
    }
    self->view = (svg_view){&setup->battlefield, self->picture.wanted,
                            .image_href = buffer_text(&self->backdrop_url)};
    picture_request_fit(self, setup->battlefield.width, setup->battlefield.height);
    return good;
}

void picture_request_close(picture_request *self) {
    playback_request_close(self->round);
    scene_free(&self->picture);
    buffer_free(&self->backdrop);
    buffer_free(&self->backdrop_url);
}

void picture_request_fit(picture_request *self, int width, int height) {
    const battlefield_rules *battlefield = self->view.battlefield;
    self->view.zoom =
        fmin((double)width / battlefield->width, (double)height / battlefield->height);
    self->width = (int)round(battlefield->width * self->view.zoom);
    self->height = (int)round(battlefield->height * self->view.zoom);
}

bool picture_request_draw_turn(http_request *req, picture_request *self) {
    return ((req->ids[2] >= 1 && req->ids[2] <= self->round->turns) ||
            FAIL(&req->why, FAILURE_NOT_FOUND, "the round has turns 1 to %d",
                 self->round->turns)) &&
           round_playback_draw(self->round, (int)req->ids[2], &self->picture, &req->why);
}

bool picture_request_paint(const picture_request *self, layer_set layers, canvas *target,
                           failure *why) {
    svg_view view = self->view;
    view.layers &= layers;
    buffer svg = {0};
    svg_append(&svg, &self->picture, &view);
    bool good = canvas_paint_svg(target, buffer_bytes(&svg), why);
    buffer_free(&svg);
    return good;
}
