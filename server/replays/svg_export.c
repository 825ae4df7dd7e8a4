#include "replays/svg_export.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "archive/jar.h"
#include "base/text.h"
#include "http/work_queue.h"
#include "replays/playback_request.h"
#include "scene/round_playback.h"
#include "scene/scene.h"
#include "scene/svg.h"

/* The zip is made in memory. */
enum { ZIP_MAX_FRAMES = 1000, ZIP_MAX_BYTES = 64 * 1024 * 1024 };

typedef struct {
    round_playback *round;
    scene picture;
    buffer backdrop;
} svg_export;

static bool svg_export_open(http_request *req, svg_export *self) {
    *self = (svg_export){0};
    self->round = playback_request_layers(req, &self->picture.wanted)
                      ? playback_request_open(req, NULL)
                      : NULL;
    return self->round != NULL &&
           (self->round->setup.backdrop[0] == '\0' ||
            !(self->picture.wanted >> LAYER_BACKDROP & 1) ||
            backdrop_read(req->db, req->ids[0], BACKDROP_MAX_BYTES, &self->backdrop, &req->why));
}

static void svg_export_close(svg_export *self) {
    playback_request_close(self->round);
    scene_free(&self->picture);
    buffer_free(&self->backdrop);
}

static bool append_svg(http_request *req, svg_export *self, int turn, const char *image_href,
                       buffer *out) {
    if (!round_playback_draw(self->round, turn, &self->picture, &req->why)) {
        return false;
    }
    svg_append(out, &self->picture, &self->round->setup.battlefield, image_href);
    return true;
}

/* So that the file stands alone. */
static void append_data_url(buffer *out, bytes image) {
    if (image.size > 0) {
        buffer_printf(out, "data:%s;base64,", backdrop_type(image));
        buffer_append_base64(out, image);
    }
}

static bool handle_frame_svg(http_request *req) {
    svg_export self;
    buffer url = {0};
    bool good =
        svg_export_open(req, &self) &&
        ((req->ids[2] >= 1 && req->ids[2] <= self.round->turns) ||
         FAIL(&req->why, FAILURE_NOT_FOUND, "the round has turns 1 to %d", self.round->turns));
    append_data_url(&url, buffer_bytes(&self.backdrop));
    good = good && append_svg(req, &self, (int)req->ids[2], buffer_text(&url), &req->body) &&
           respond_bytes(req, "image/svg+xml", bytes_of_text(""));
    buffer_free(&url);
    svg_export_close(&self);
    return good;
}

static bool add_frames(http_request *req, svg_export *self, turn_span span, const char *image_name,
                       file_set *files) {
    buffer svg = {0};
    size_t total = 0;
    bool good = true;
    for (int turn = span.first; good && turn <= span.last; turn++) {
        char name[32];
        snprintf(name, sizeof name, "turn-%05d.svg", turn);
        svg.size = 0;
        good = (!request_is_abandoned(req) ||
                FAIL_AS(&req->why, CODE_BUSY, "the export was abandoned")) &&
               append_svg(req, self, turn, image_name, &svg);
        file_set_add(files, name, buffer_bytes(&svg));
        total += svg.size;
        good = good &&
               (total <= ZIP_MAX_BYTES ||
                FAIL_AS(&req->why, CODE_MALFORMED, "a zip may hold 64 MiB, which is turns %d to %d",
                        span.first, turn - 1));
    }
    buffer_free(&svg);
    return good;
}

static bool handle_frames_zip(http_request *req) {
    svg_export self;
    turn_span span;
    file_set files = {0};
    bool good =
        svg_export_open(req, &self) && playback_request_span(req, self.round, &span) &&
        (span.last - span.first < ZIP_MAX_FRAMES ||
         FAIL_AS(&req->why, CODE_MALFORMED,
                 "a zip may hold %d frames; choose them from turns 1 to %d with from and to",
                 ZIP_MAX_FRAMES, self.round->turns));
    const char *type = backdrop_type(buffer_bytes(&self.backdrop));
    char *image_name = text_format("backdrop.%s", type == NULL ? "" : type + strlen("image/"));
    if (type != NULL) {
        file_set_add(&files, image_name, buffer_bytes(&self.backdrop));
    }
    good = good && add_frames(req, &self, span, image_name, &files) &&
           zip_pack_compressed(&files, &req->body, &req->why) &&
           respond_bytes(req, "application/zip", bytes_of_text(""));
    req->disposition = text_format("attachment; filename=\"match-%lld-round-%lld.zip\"",
                                   (long long)req->ids[0], (long long)req->ids[1]);
    free(image_name);
    file_set_free(&files);
    svg_export_close(&self);
    return good;
}

// clang-format off
const route SVG_ROUTES[] = {
    {"GET", API_PREFIX "/matches/#/rounds/#/frames/#.svg", handle_frame_svg,  ACTION_READ,
     .parameters = {"layers", "follow"}},
    {"GET", API_PREFIX "/matches/#/rounds/#/frames.zip",   handle_frames_zip, ACTION_READ,
     .parameters = {"from", "to", "layers", "follow"}, .cost = COST_EXPORT},
    {0},
};
// clang-format on
