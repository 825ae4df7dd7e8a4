#include "tournaments/grades.h"

#include <stdlib.h>
#include <string.h>

#include "archive/jar.h"
#include "base/text.h"
#include "bots/bots.h"
#include "db/sql.h"
#include "http/lists.h"
#include "tournaments/draw.h"
#include "tournaments/grades.sql.h"

enum { MAX_SOURCES_BYTES = 128 * 1024 * 1024 };

static double share_against(const draw *loaded, int64_t bot_id, int64_t reference_id) {
    pairing sum = {0};
    for (const match_scores *match = loaded->sheet.matches.items;
         match != LIST_END(&loaded->sheet.matches); match++) {
        if (match->step == 0 && match->state == MATCH_FINISHED &&
            match->sides[0].bot_id == bot_id && match->sides[1].bot_id == reference_id) {
            pairing_add(&sum, match->sides[0], match->sides[1]);
        }
    }
    return pairing_share(&sum);
}

static void add_results(json_t *row, const draw *loaded, const json_t *standings,
                        const json_t *references) {
    int64_t bot_id = json_integer_at(row, "bot_id");
    const json_t *own = NULL;
    for (size_t i = 0; i < json_array_size(standings); i++) {
        own = json_integer_at(json_array_get(standings, i), "bot_id") == bot_id
                  ? json_array_get(standings, i)
                  : own;
    }
    json_t *shares = json_deep_copy(references);
    for (size_t i = 0; i < json_array_size(shares); i++) {
        json_t *reference = json_array_get(shares, i);
        json_object_set_new(
            reference, "share",
            json_measure(share_against(loaded, bot_id, json_integer_at(reference, "bot_id"))));
    }
    json_object_update_new(
        row, json_pack("{sO? sb so}", "place", json_field(own, "place"), "disqualified",
                       json_is_true(json_field(own, "disqualified")), "references", shares));
}

/* A table cannot nest, so each reference bot has a column. */
static bool answer_grades(http_request *req, json_t *rows, const json_t *references) {
    static const char *const FIXED[] = {"account", "display_name", "roster_id", "name",
                                        "version", "handed_in_at", "trial",     "entered",
                                        "place",   "disqualified"};
    text_list columns = {0};
    for (size_t i = 0; i < COUNT_OF(FIXED); i++) {
        text_list_add(&columns, text_copy(FIXED[i]));
    }
    bool as_csv = false;
    bool good = list_wants_csv(req, &as_csv);
    for (size_t i = 0; as_csv && i < json_array_size(references); i++) {
        const json_t *reference = json_array_get(references, i);
        char *label =
            text_label(json_text_at(reference, "name"), json_text_at(reference, "version"));
        text_list_add(&columns, text_format("share against %s", label));
        free(label);
        for (size_t j = 0; j < json_array_size(rows); j++) {
            json_t *row = json_array_get(rows, j);
            json_object_set(
                row, columns.items[columns.count - 1],
                json_object_get(json_array_get(json_field(row, "references"), i), "share"));
        }
    }
    text_list_add(&columns, NULL);
    good = good && respond_whole_list(req, json_incref(rows), (const char *const *)columns.items);
    text_list_free(&columns);
    return good;
}

static json_t *list_hand_ins(http_request *req, tournament_record *tournament) {
    return tournament_authorize(req, tournament)
               ? sql_take_list(SQL(req->db, &req->why, SQL_LIST_HAND_INS, sql_int(tournament->id)))
               : NULL;
}

static bool handle_grades(http_request *req) {
    tournament_record tournament;
    draw loaded = {0};
    json_t *rows = list_hand_ins(req, &tournament);
    json_t *references =
        rows != NULL && draw_load(req->db, &tournament, ALL_BOUTS, &loaded, &req->why)
            ? sql_take_list(
                  SQL(req->db, &req->why, SQL_LIST_REFERENCE_BOTS, sql_int(tournament.id)))
            : NULL;
    json_t *standings = references == NULL ? NULL : draw_standings_json(&loaded);
    for (size_t i = 0; references != NULL && i < json_array_size(rows); i++) {
        add_results(json_array_get(rows, i), &loaded, standings, references);
    }
    bool good = references != NULL && answer_grades(req, rows, references);
    json_decref(standings);
    json_decref(references);
    json_decref(rows);
    draw_free(&loaded);
    return good;
}

static bool is_source(const char *path) {
    return !text_has_extension(path, ".class") && !text_starts_with(path, "META-INF/");
}

/* A bot that came without source is there as its jar. */
static void add_sources(file_set *all, const char *folder, bytes upload, const file_set *files) {
    bool has_source =
        file_set_has_extension(files, ".java") || file_set_has_extension(files, ".py");
    for (size_t i = 0; i < (has_source ? files->count : 1); i++) {
        char *path = text_format("%s/%s", folder, has_source ? files->items[i].path : "bot.jar");
        if (is_source(path + strlen(folder) + 1)) {
            file_set_add(all, path, has_source ? files->items[i].content : upload);
        }
        free(path);
    }
}

/* A remote bot has no upload, and neither has one that was erased. */
static bool gather_sources(http_request *req, const json_t *row, file_set *all) {
    int64_t bot_id = json_integer_at(row, "bot_id");
    buffer upload = {0};
    file_set files = {0};
    bool good = bot_read_upload(req->db, bot_id, &upload, &req->why) &&
                jar_unpack(buffer_bytes(&upload), &(jar_tally){0}, &files, &req->why);
    if (good) {
        char *folder = text_format("%s/bot-%lld", json_text_at(row, "account"), (long long)bot_id);
        add_sources(all, folder, buffer_bytes(&upload), &files);
        free(folder);
    }
    file_set_free(&files);
    buffer_free(&upload);
    return good || req->why.kind == FAILURE_NOT_FOUND;
}

static bool check_size(const file_set *all, failure *why) {
    size_t size = 0;
    for (size_t i = 0; i < all->count; i++) {
        size += all->items[i].content.size;
    }
    return size <= MAX_SOURCES_BYTES ||
           FAIL(why, FAILURE_CONFLICT, "the sources come to more than %d MiB",
                MAX_SOURCES_BYTES >> 20);
}

static bool handle_sources(http_request *req) {
    tournament_record tournament;
    json_t *rows = list_hand_ins(req, &tournament);
    file_set all = {0};
    bool good = rows != NULL;
    for (size_t i = 0; good && i < json_array_size(rows); i++) {
        good = gather_sources(req, json_array_get(rows, i), &all) && check_size(&all, &req->why);
    }
    good = good &&
           (all.count > 0 || FAIL(&req->why, FAILURE_CONFLICT, "nothing has been handed in yet")) &&
           zip_pack_compressed(&all, &req->body, &req->why) &&
           respond_bytes(req, "application/zip", bytes_of_text(""));
    req->disposition =
        good ? text_format("attachment; filename=\"%s-sources.zip\"", tournament.slug) : NULL;
    file_set_free(&all);
    json_decref(rows);
    return good;
}

// clang-format off
const route GRADE_ROUTES[] = {
    {"GET", API_PREFIX "/tournaments/*/grades",      handle_grades,  ACTION_RUN_TOURNAMENT,
     .parameters = {TABLE_PARAMETERS}},
    {"GET", API_PREFIX "/tournaments/*/sources.zip", handle_sources, ACTION_RUN_TOURNAMENT,
     .cost = COST_EXPORT},
    {0},
};
// clang-format on
