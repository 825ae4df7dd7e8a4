/* The routes for pictures: frames as SVG, and a ladder's backdrop. */
#include "api/handlers.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "api/shows.h"
#include "archive/jar.h"
#include "base/text.h"
#include "scene/svg.h"
#include "store/replays.h"

/* The zip is made in memory. */
enum { ZIP_MAX_FRAMES = 1000, ZIP_MAX_BYTES = 64 * 1024 * 1024 };

typedef struct {
    round_playback *round;
    scene picture;
    buffer backdrop;
} studio;

static bool studio_open(exchange *call, studio *self) {
    *self = (studio){0};
    self->round = shows_read_layers(call, &self->picture.wanted) ? shows_open(call, NULL) : NULL;
    return self->round != NULL &&
           (self->round->setup.backdrop[0] == '\0' ||
            !(self->picture.wanted >> LAYER_BACKDROP & 1) ||
            store_read_backdrop(call->db, call->ladder.slug, BACKDROP_MAX_BYTES, &self->backdrop,
                                &call->why));
}

static void studio_close(studio *self) {
    shows_close(self->round);
    scene_free(&self->picture);
    buffer_free(&self->backdrop);
}

static bool append_svg(exchange *call, studio *self, int turn, const char *image_href,
                       buffer *out) {
    if (!round_playback_draw(self->round, turn, &self->picture, &call->why)) {
        return false;
    }
    svg_append(out, &self->picture, &self->round->setup.battlefield, image_href);
    return true;
}

/* So that the file stands alone. */
static void append_data_url(buffer *out, bytes image) {
    size_t room = sodium_base64_ENCODED_LEN(image.size, sodium_base64_VARIANT_ORIGINAL);
    if (image.size > 0) {
        buffer_printf(out, "data:%s;base64,", backdrop_type(image));
        sodium_bin2base64((char *)buffer_extend(out, room), room, image.data, image.size,
                          sodium_base64_VARIANT_ORIGINAL);
    }
}

bool handle_frame_svg(exchange *call) {
    studio self;
    buffer url = {0};
    bool good =
        studio_open(call, &self) &&
        ((call->ids[2] >= 1 && call->ids[2] <= self.round->turns) ||
         FAIL(&call->why, FAILURE_NOT_FOUND, "the round has turns 1 to %d", self.round->turns));
    append_data_url(&url, buffer_bytes(&self.backdrop));
    good = good && append_svg(call, &self, (int)call->ids[2], buffer_text(&url), &call->body) &&
           exchange_answer_bytes(call, "image/svg+xml", bytes_of_text(""));
    buffer_free(&url);
    studio_close(&self);
    return good;
}

static bool add_frames(exchange *call, studio *self, turn_span span, const char *image_name,
                       file_set *files) {
    buffer svg = {0};
    size_t total = 0;
    bool good = true;
    for (int turn = span.first; good && turn <= span.last; turn++) {
        char name[32];
        snprintf(name, sizeof name, "turn-%05d.svg", turn);
        svg.size = 0;
        good = append_svg(call, self, turn, image_name, &svg);
        file_set_add(files, name, buffer_bytes(&svg));
        total += svg.size;
        good = good &&
               (total <= ZIP_MAX_BYTES ||
                REFUSE(call, MHD_HTTP_BAD_REQUEST, "a zip may hold 64 MiB, which is turns %d to %d",
                       span.first, turn - 1));
    }
    buffer_free(&svg);
    return good;
}

bool handle_frames_zip(exchange *call) {
    studio self;
    turn_span span;
    file_set files = {0};
    bool good = studio_open(call, &self) && shows_read_span(call, self.round, &span) &&
                (span.last - span.first < ZIP_MAX_FRAMES ||
                 REFUSE(call, MHD_HTTP_BAD_REQUEST,
                        "a zip may hold %d frames; choose them from turns 1 to %d with from and to",
                        ZIP_MAX_FRAMES, self.round->turns));
    const char *type = backdrop_type(buffer_bytes(&self.backdrop));
    char *image_name = text_format("backdrop.%s", type == NULL ? "" : type + strlen("image/"));
    if (type != NULL) {
        file_set_add(&files, image_name, buffer_bytes(&self.backdrop));
    }
    good = good && add_frames(call, &self, span, image_name, &files) &&
           zip_pack_compressed(&files, &call->body, &call->why) &&
           exchange_answer_bytes(call, "application/zip", bytes_of_text(""));
    call->disposition = text_format("attachment; filename=\"match-%lld-round-%lld.zip\"",
                                    (long long)call->ids[0], (long long)call->ids[1]);
    free(image_name);
    file_set_free(&files);
    studio_close(&self);
    return good;
}

bool handle_get_backdrop(exchange *call) {
    return store_read_backdrop(call->db, call->ladder.slug, BACKDROP_MAX_BYTES, &call->body,
                               &call->why) &&
           (call->body.size > 0 ||
            FAIL(&call->why, FAILURE_NOT_FOUND, "%s has no backdrop", call->ladder.slug)) &&
           exchange_answer_bytes(call, backdrop_type(buffer_bytes(&call->body)), bytes_of_text(""));
}

bool handle_put_backdrop(exchange *call) {
    bytes image = buffer_bytes(&call->content);
    return (image.size <= BACKDROP_MAX_BYTES ||
            FAIL(&call->why, FAILURE_TOO_LARGE, "a backdrop may have 2 MiB")) &&
           (backdrop_type(image) != NULL ||
            FAIL(&call->why, FAILURE_INVALID, "a backdrop must be a PNG, JPEG or WebP image")) &&
           (call->ladder.id == call->ladder.root_id ||
            FAIL(&call->why, FAILURE_CONFLICT, "%s is a weight class; its matches are its parent's",
                 call->ladder.slug)) &&
           store_set_backdrop(call->db, call->ladder.id, image, &call->why) &&
           exchange_answer_nothing(call);
}

bool handle_delete_backdrop(exchange *call) {
    return store_set_backdrop(call->db, call->ladder.id, bytes_of_text(""), &call->why) &&
           exchange_answer_nothing(call);
}
