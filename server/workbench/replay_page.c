#include "workbench/replay_page.h"

#include <zlib.h>

#include "base/embed.h"
#include "scene/round_playback.h"

EMBED_FILE(offline_script, "web/offline.js")
EMBED_FILE(offline_style_sheet, "web/offline.css")

/* As base64, nothing that a robot wrote can end the element. web-admin/src/offline reads these. */
static bool write_packed(FILE *out, const char *id, bytes text, failure *why) {
    enum { QUICK_LEVEL = 3 };
    buffer packed = {0};
    uLongf size = compressBound(text.size);
    bool good =
        compress2(buffer_extend(&packed, size), &size, text.data, text.size, QUICK_LEVEL) == Z_OK;
    buffer letters = {0};
    buffer_append_base64(&letters, (bytes){packed.data, good ? size : 0});
    fprintf(out, "<script type=\"text/plain\" id=\"%s\">%s</script>\n", id, buffer_text(&letters));
    buffer_free(&letters);
    buffer_free(&packed);
    return good || FAIL(why, FAILURE_SYSTEM, "zlib cannot pack the replay");
}

void replay_page_begin(FILE *out) {
    fprintf(out,
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<meta name=\"color-scheme\" content=\"light dark\">\n<title>Tankard</title>\n"
            "<style>%s</style>\n<div id=\"app\"></div>\n",
            (const char *)offline_style_sheet().data);
}

static scene_setup setup_of(const match_plan *plan) {
    scene_setup setup = {.battlefield = plan->settings.battlefield};
    scene_tank tanks[MAX_SEATS];
    int count = 0;
    for (int side = 0; side < plan->entrant_count; side++) {
        const bot_package *bot = plan->entrants[side];
        for (int i = 0; i < bot->member_count; i++) {
            tanks[count++] = (scene_tank){bot->members[i].class_name,
                                          bot->origin == ORIGIN_CLASSIC,
                                          side,
                                          bot->name,
                                          bot->version,
                                          ""};
            setup.has_sentries |=
                plan->settings.rules == RULES_CLASSIC && bot->members[i].traits.sentry;
        }
    }
    scene_setup_seats(&setup, tanks, count);
    return setup;
}

static bool begin_playback(round_playback *shown, const round_result *round, bytes recording,
                           json_t *timeline, failure *why) {
    buffer_append(&shown->recording, recording.data, recording.size);
    buffer_append(&shown->debug_track, round->debug_track.data, round->debug_track.size);
    return round_playback_begin(shown, timeline, why);
}

/* The turns that are shown, each with its delay and any pause. */
static json_t *beats_json(const round_playback *shown) {
    json_t *beats = json_array();
    for (beat next = {0}; next.turn < shown->turns;) {
        next = cues_next_beat(&shown->cues, next.turn + 1, shown->turns);
        json_array_append_new(beats,
                              json_pack("[iio*]", next.turn, next.delay_ms,
                                        next.pause == NULL ? NULL : cue_pause_json(next.pause)));
    }
    return beats;
}

/* A robot's own cues apply while it is followed. The first pacing is for following nobody. */
static bool append_pacings(buffer *out, const scene_setup *setup, const round_result *round,
                           bytes recording, failure *why) {
    json_t *pacings = json_array();
    int last = round->debug_track.size > 0 ? setup->seat_count - 1 : FOLLOW_NOBODY;
    bool good = true;
    for (int seat = FOLLOW_NOBODY; good && seat <= last; seat++) {
        round_playback shown = {.setup = *setup, .followed = seat, .drawn_seats = UINT64_MAX};
        json_t *timeline = json_object();
        good = begin_playback(&shown, round, recording, timeline, why);
        json_array_append_new(
            pacings, json_pack("{so so}", "timeline", timeline, "beats", beats_json(&shown)));
        round_playback_free(&shown);
    }
    json_append_new(out, pacings, JSON_COMPACT);
    return good;
}

static void append_tanks(buffer *out, const frame *world) {
    for (const tank_state *tank = world->tanks; tank < world->tanks + world->tank_count; tank++) {
        buffer_printf(out, "%s[%.1f,%.1f,%.1f,%.1f,%.1f,%.1f,%.1f,%.1f]",
                      tank == world->tanks ? "" : ",", tank->x, tank->y, tank->speed,
                      tank->direction, tank->gun_direction, tank->radar_direction, tank->energy,
                      tank->gun_heat);
    }
}

static bool append_turns(buffer *out, round_playback *shown, failure *why) {
    scene scenes[2] = {{.wanted = ALL_LAYERS}, {.wanted = ALL_LAYERS}};
    bool good = true;
    for (int turn = 1; good && turn <= shown->turns; turn++) {
        good = round_playback_draw(shown, turn, &scenes[turn % 2], why);
        if (good) {
            buffer_printf(out, "%s{\"layers\":", turn == 1 ? "" : ",");
            scene_append_patch(out, turn == 1 ? NULL : &scenes[(turn - 1) % 2], &scenes[turn % 2]);
            buffer_printf(out, ",\"tanks\":[");
            append_tanks(out, shown->world);
            buffer_printf(out, "]}");
        }
    }
    scene_free(&scenes[0]);
    scene_free(&scenes[1]);
    return good;
}

static json_t *head_json(const round_result *round) {
    json_t *log = json_array();
    for (size_t i = 0; i < round->log_count; i++) {
        json_array_append_new(log, log_entry_json(&round->log[i], round->round));
    }
    json_t *layers = json_array();
    for (int index = 0; index < LAYER_COUNT; index++) {
        json_array_append_new(layers, json_string(LAYER_NAMES[index]));
    }
    return json_pack("{so so si}", "log", log, "layers", layers, "animation_ms",
                     SCENE_ANIMATION_MS);
}

bool replay_page_add_round(FILE *out, const match_plan *plan, const round_result *round,
                           bytes recording, failure *why) {
    round_playback shown = {
        .setup = setup_of(plan), .followed = FOLLOW_NOBODY, .drawn_seats = UINT64_MAX};
    buffer text = {0};
    json_append_new(&text, head_json(round), JSON_COMPACT);
    text.size--; /* the object goes on */
    buffer_printf(&text, ",\"pacings\":");
    bool good = append_pacings(&text, &shown.setup, round, recording, why) &&
                begin_playback(&shown, round, recording, NULL, why);
    buffer_printf(&text, ",\"turns\":[");
    good = good && append_turns(&text, &shown, why);
    buffer_printf(&text, "]}");
    char id[24];
    snprintf(id, sizeof id, "round-%d", round->round);
    good = good && write_packed(out, id, buffer_bytes(&text), why);
    buffer_free(&text);
    round_playback_free(&shown);
    return good;
}

bool replay_page_end(FILE *out, const json_t *match, failure *why) {
    buffer text = {0};
    json_append_exact(&text, match);
    bool good = write_packed(out, "match", buffer_bytes(&text), why);
    fprintf(out, "<script>%s</script>\n</html>\n", (const char *)offline_script().data);
    buffer_free(&text);
    return good;
}
