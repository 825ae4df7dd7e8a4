#include "replays/svg_export.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "archive/jar.h"
#include "base/text.h"
#include "http/work_queue.h"
#include "replays/picture_request.h"

/* The zip is made in memory. */
enum { ZIP_MAX_FRAMES = 1000, ZIP_MAX_BYTES = 64 * 1024 * 1024 };

static bool handle_frame_svg(http_request *req) {
    picture_request self;
    bool good = picture_request_open(req, &self) && picture_request_draw_turn(req, &self);
    if (good) {
        svg_append(&req->body, &self.picture, &self.view);
    }
    picture_request_close(&self);
    return good && respond_bytes(req, "image/svg+xml", bytes_of_text(""));
}

static bool add_frames(http_request *req, picture_request *self, turn_span span, file_set *files) {
    buffer svg = {0};
    size_t total = 0;
    bool good = true;
    for (int turn = span.first; good && turn <= span.last; turn++) {
        char name[32];
        snprintf(name, sizeof name, "turn-%05d.svg", turn);
        svg.size = 0;
        good = (!request_is_abandoned(req) ||
                FAIL_AS(&req->why, CODE_BUSY, "the export was abandoned")) &&
               round_playback_draw(self->round, turn, &self->picture, &req->why);
        svg_append(&svg, &self->picture, &self->view);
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
    picture_request self;
    turn_span span;
    file_set files = {0};
    bool good =
        picture_request_open(req, &self) && playback_request_span(req, self.round, &span) &&
        (span.last - span.first < ZIP_MAX_FRAMES ||
         FAIL_AS(&req->why, CODE_MALFORMED,
                 "a zip may hold %d frames; choose them from turns 1 to %d with from and to",
                 ZIP_MAX_FRAMES, self.round->turns));
    const char *type = backdrop_type(buffer_bytes(&self.backdrop));
    char *image_name = text_format("backdrop.%s", type == NULL ? "" : type + strlen("image/"));
    if (type != NULL) {
        file_set_add(&files, image_name, buffer_bytes(&self.backdrop));
    }
    self.view.image_href = image_name;
    good = good && add_frames(req, &self, span, &files) &&
           zip_pack_compressed(&files, &req->body, &req->why) &&
           respond_bytes(req, "application/zip", bytes_of_text(""));
    req->disposition = text_format("attachment; filename=\"match-%lld-round-%lld.zip\"",
                                   (long long)req->ids[0], (long long)req->ids[1]);
    free(image_name);
    file_set_free(&files);
    picture_request_close(&self);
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
