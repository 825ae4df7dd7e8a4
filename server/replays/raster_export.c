#include "replays/raster_export.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/text.h"
#include "base/version.h"
#include "raster/gif.h"
#include "raster/openraster.h"
#include "replays/picture_request.h"

/* In pixels. A battlefield that is larger than the usual size is scaled down to fit it. */
typedef struct {
    int usual_width, usual_height, max_side;
} size_limits;

static const size_limits STILL_SIZE = {2048, 2048, 2048};
static const size_limits CLIP_SIZE = {640, 540, 1280};

enum { MIN_WIDTH = 64 };
enum { MAX_CLIP_S = 30, MAX_CLIP_MIB = 25, USUAL_CLIP_TURNS = 150, MAX_PAINTING_S = 60 };

/* A GIF has no shades of transparency, so it has the viewer's background. */
enum { BACKGROUND = 0x171D25 };
enum { UNCHANGING_LAYERS = 1 << LAYER_BACKDROP | 1 << LAYER_GROUND };

static bool read_size(http_request *req, picture_request *self, size_limits limits) {
    int64_t width = 0;
    if (self->width > limits.usual_width || self->height > limits.usual_height) {
        picture_request_fit(self, limits.usual_width, limits.usual_height);
    }
    if (!request_read_integer(req, "width", MIN_WIDTH, limits.max_side, &width)) {
        return false;
    }
    if (width != 0) {
        picture_request_fit(self, (int)width, INT32_MAX);
    }
    return self->height <= limits.max_side ||
           FAIL_AS(&req->why, CODE_MALFORMED, "that would be %d pixels high, and the limit is %d",
                   self->height, limits.max_side);
}

/* Whether the client has this picture already. The tag covers all that its address does not. */
static bool is_held(http_request *req, const picture_request *self) {
    const round_playback *round = self->round;
    buffer facts = {0};
    buffer_printf(&facts, TANKARD_VERSION " %llx\n", (unsigned long long)round->drawn_seats);
    for (int seat = 0; seat < round->setup.seat_count; seat++) {
        buffer_printf(&facts, "%s\n", round->setup.seats[seat].name);
    }
    for (const cue *each = round->cues.items; each != LIST_END(&round->cues); each++) {
        buffer_printf(&facts, "%d %d %d %d %s\n", each->kind, each->first, each->last, each->ms,
                      each->caption);
    }
    const bytes parts[] = {buffer_bytes(&facts), buffer_bytes(&round->recording),
                           buffer_bytes(&round->debug_lines), buffer_bytes(&self->backdrop)};
    bool found = respond_if_held(req, parts, COUNT_OF(parts));
    buffer_free(&facts);
    return found;
}

static bool check_may_go_on(http_request *req, int64_t began_ns) {
    return (!request_is_abandoned(req) ||
            FAIL_AS(&req->why, CODE_BUSY, "the export was abandoned")) &&
           (clock_now_ns() - began_ns < MAX_PAINTING_S * SECOND_NS ||
            FAIL_AS(&req->why, CODE_MALFORMED,
                    "painting it takes more than %d seconds; ask for fewer layers, turns or pixels",
                    MAX_PAINTING_S));
}

static bool answer_png(http_request *req, picture_request *self) {
    canvas *pixels = canvas_create(self->width, self->height);
    bool good = picture_request_draw_turn(req, self) &&
                picture_request_paint(self, ALL_LAYERS, pixels, &req->why) &&
                canvas_append_png(pixels, &req->body, &req->why);
    canvas_destroy(pixels);
    return good && respond_bytes(req, "image/png", bytes_of_text(""));
}

static bool answer_openraster(http_request *req, picture_request *self) {
    int64_t began_ns = clock_now_ns();
    openraster file;
    openraster_begin(&file, self->width, self->height);
    bool good = picture_request_draw_turn(req, self);
    for (int index = 0; good && index < LAYER_COUNT; index++) {
        if (self->picture.wanted >> index & 1) {
            canvas *pixels = canvas_create(self->width, self->height);
            good = check_may_go_on(req, began_ns) &&
                   picture_request_paint(self, 1U << index, pixels, &req->why) &&
                   openraster_add_layer(&file, LAYER_NAMES[index], pixels, &req->why);
            canvas_destroy(pixels);
        }
    }
    good = good && openraster_finish(&file, &req->body, &req->why);
    openraster_free(&file);
    req->disposition =
        text_format("attachment; filename=\"match-%lld-round-%lld-turn-%lld.ora\"",
                    (long long)req->ids[0], (long long)req->ids[1], (long long)req->ids[2]);
    return good && respond_bytes(req, "image/openraster", bytes_of_text(""));
}

static bool read_clip_span(http_request *req, const round_playback *round, turn_span *span) {
    bool has_first = request_parameter(req, "from") != NULL;
    bool has_last = request_parameter(req, "to") != NULL;
    if (!playback_request_span(req, round, span)) {
        return false;
    }
    bool is_long = span->last - span->first >= USUAL_CLIP_TURNS;
    if (!has_first && !has_last) {
        *span = clip_usual_span(round->turns, round->last_death);
    } else if (is_long && !has_last) {
        span->last = span->first + USUAL_CLIP_TURNS - 1;
    } else if (is_long && !has_first) {
        span->first = span->last - USUAL_CLIP_TURNS + 1;
    }
    return true;
}

static bool plan_clip(http_request *req, const round_playback *round, clip_plan *plan) {
    turn_span span;
    return read_clip_span(req, round, &span) &&
           (clip_plan_make(&round->cues, span, MAX_CLIP_S * 1000, plan) ||
            FAIL_AS(&req->why, CODE_MALFORMED,
                    "a clip may last %d seconds, and from turn %d they are over at turn %d",
                    MAX_CLIP_S, span.first, plan->items[plan->count - 1].turn));
}

typedef struct {
    canvas *ground, *pixels;
    gif_writer *gif;
} clip_painter;

static bool add_clip_frame(picture_request *self, const clip_frame *shown, clip_painter *painter,
                           failure *why) {
    bool good = round_playback_draw(self->round, shown->turn, &self->picture, why);
    if (good && painter->ground == NULL) {
        painter->ground = canvas_create(self->width, self->height);
        canvas_fill(painter->ground, BACKGROUND);
        good = picture_request_paint(self, UNCHANGING_LAYERS, painter->ground, why);
    }
    if (!good) {
        return false;
    }
    self->view.periods = (double)shown->start_ms / SCENE_ANIMATION_MS;
    self->view.caption = shown->caption;
    canvas_paint(painter->pixels, painter->ground, 0, 0, 1);
    /* Browsers take less than two hundredths of a second for ten. */
    int centiseconds = shown->end_ms / 10 - shown->start_ms / 10;
    return picture_request_paint(self, ALL_LAYERS & ~UNCHANGING_LAYERS, painter->pixels, why) &&
           gif_add(painter->gif, painter->pixels, centiseconds < 2 ? 2 : centiseconds, why);
}

static bool write_clip(http_request *req, picture_request *self, const clip_plan *plan, FILE *out) {
    int64_t began_ns = clock_now_ns();
    clip_painter painter = {.pixels = canvas_create(self->width, self->height),
                            .gif = gif_open(out, self->width, self->height, &req->why)};
    bool good = painter.gif != NULL;
    for (size_t i = 0; good && i < plan->count; i++) {
        good =
            check_may_go_on(req, began_ns) &&
            add_clip_frame(self, &plan->items[i], &painter, &req->why) &&
            (ftell(out) >> 20 < MAX_CLIP_MIB ||
             FAIL_AS(&req->why, CODE_MALFORMED, "a clip may have %d MiB, which are full at turn %d",
                     MAX_CLIP_MIB, plan->items[i].turn));
    }
    canvas_destroy(painter.ground);
    canvas_destroy(painter.pixels);
    return gif_close(painter.gif, good, &req->why);
}

/* By way of a file, so that neither a long clip nor a slow reader holds memory or the turn. */
static bool answer_clip(http_request *req, picture_request *self) {
    clip_plan plan = {0};
    bool good = plan_clip(req, self->round, &plan);
    FILE *out = good ? respond_with_file(req, "image/gif") : NULL;
    good = out != NULL && write_clip(req, self, &plan, out) &&
           (fflush(out) == 0 || FAIL_ERRNO(&req->why, "cannot write a clip"));
    free(plan.items);
    return good;
}

static bool export(http_request *req, size_limits limits,
                   bool (*answer)(http_request *, picture_request *)) {
    picture_request self;
    bool good = picture_request_open(req, &self) && read_size(req, &self, limits) &&
                (is_held(req, &self) || answer(req, &self));
    picture_request_close(&self);
    return good;
}

static bool handle_png(http_request *req) {
    return export(req, STILL_SIZE, answer_png);
}

static bool handle_openraster(http_request *req) {
    return export(req, STILL_SIZE, answer_openraster);
}

static bool handle_clip(http_request *req) {
    return export(req, CLIP_SIZE, answer_clip);
}

// clang-format off
const route RASTER_ROUTES[] = {
    {"GET", API_PREFIX "/matches/#/rounds/#/frames/#.png", handle_png,        ACTION_READ,
     .parameters = {"layers", "follow", "width"}, .cost = COST_EXPORT},
    {"GET", API_PREFIX "/matches/#/rounds/#/frames/#.ora", handle_openraster, ACTION_READ,
     .parameters = {"layers", "follow", "width"}, .cost = COST_EXPORT},
    {"GET", API_PREFIX "/matches/#/rounds/#/clip.gif",     handle_clip,       ACTION_READ,
     .parameters = {"from", "to", "layers", "follow", "cues", "width"}, .cost = COST_EXPORT},
    {0},
};
// clang-format on
