#include "http/site.h"

#include <stdio.h>
#include <string.h>

#include "base/embed.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/version.h"

EMBED_FILE(page, "web-admin/index.html")
EMBED_FILE(icon, "web-admin/icon.svg")
EMBED_FILE(script, "web/app.js")
EMBED_FILE(editor_script, "web/editor.js")
EMBED_FILE(style_sheet, "web/app.css")
EMBED_FILE(openapi_json, "web/openapi.json")

EMBED_FILE(openapi_document, "schema/openapi.yaml")
EMBED_FILE(frame_schema, "schema/frame.schema.json")
EMBED_FILE(layers_schema, "schema/layers.schema.json")

/* Whether the web admin has pages at that path. */
static bool site_has(const char *path) {
    static const char *const SECTIONS[] = {
        "ladders", "tournaments", "bots", "matches", "batches", "embed", "account",
        "sign-in", "admin",       "play", "docs",    "editor",  "join",  NULL};
    char section[16];
    snprintf(section, sizeof section, "%.*s", (int)strcspn(path + (path[0] == '/'), "/"),
             path + (path[0] == '/'));
    return text_equal(path, "/") || text_is_among(section, SECTIONS);
}

bool site_respond_page(http_request *req, int status, const char *head) {
    static const char PLAIN_HEAD[] = "<title>Tankard</title>";
    const char *text = (const char *)page().data;
    const char *place = strstr(text, PLAIN_HEAD);
    buffer_printf(&req->body, "%.*s%s%s", (int)(place - text), text,
                  head == NULL ? PLAIN_HEAD : head, place + strlen(PLAIN_HEAD));
    req->may_be_framed = text_starts_with(req->path, "/embed/");
    req->content_type = "text/html; charset=utf-8";
    req->status = status;
    return true;
}

static bool handle_missing_page(http_request *req) {
    return site_respond_page(req, MHD_HTTP_NOT_FOUND, NULL);
}

/* A browser asks each time whether its copy is still good, so an upgrade shows at once. */
static bool answer_unless_held(http_request *req, const char *type, bytes content) {
    bool is_held = respond_if_held(req, &content, 1);
    req->may_be_cached = false;
    return is_held || respond_bytes(req, type, content);
}

static bool handle_asset(http_request *req) {
    static const struct {
        const char *name, *type;
        bytes (*content)(void);
    } ASSETS[] = {
        {"app.js", "text/javascript; charset=utf-8", script},
        {"editor.js", "text/javascript; charset=utf-8", editor_script},
        {"app.css", "text/css; charset=utf-8", style_sheet},
        {"icon.svg", "image/svg+xml", icon},
        {"openapi.json", "application/json", openapi_json},
    };
    for (size_t i = 0; i < COUNT_OF(ASSETS); i++) {
        if (text_equal(req->word, ASSETS[i].name)) {
            return answer_unless_held(req, ASSETS[i].type, ASSETS[i].content());
        }
    }
    return FAIL(&req->why, FAILURE_NOT_FOUND, "there is no such file");
}

static bool handle_health(http_request *req) {
    return respond_json(req, MHD_HTTP_OK, json_pack("{ss}", "status", "ok"));
}

static bool handle_readiness(http_request *req) {
    return (!req->settings->is_draining() ||
            FAIL_AS(&req->why, CODE_BUSY, "this server is stopping")) &&
           db_ping(req->db, &req->why) && handle_health(req);
}

static bool handle_index(http_request *req) {
    return respond_json(req, MHD_HTTP_OK,
                        json_pack("{ss ss s{ss ss ss ss ss}}", "name", "Tankard", "version",
                                  TANKARD_VERSION, "links", "bots", API_PREFIX "/bots", "matches",
                                  API_PREFIX "/matches", "ladders", API_PREFIX "/ladders",
                                  "tournaments", API_PREFIX "/tournaments", "openapi",
                                  API_PREFIX "/openapi.yaml"));
}

static bool handle_openapi(http_request *req) {
    return respond_bytes(req, "application/yaml", openapi_document());
}

static bool handle_frame_schema(http_request *req) {
    return respond_bytes(req, "application/schema+json", frame_schema());
}

static bool handle_layers_schema(http_request *req) {
    return respond_bytes(req, "application/schema+json", layers_schema());
}

bool site_find_page(http_request *req) {
    static const route MISSING = {"GET", "/", handle_missing_page, .action = ACTION_VISIT};
    bool is_read = text_equal(req->method, "GET") || text_equal(req->method, "HEAD");
    if (!is_read || !site_has(req->path)) {
        return false;
    }
    req->route = routes_find(req, req->settings->pages) ? req->route : &MISSING;
    return true;
}

// clang-format off
const route PROBE_ROUTES[] = {
    {"GET", "/healthz", handle_health,    .action = ACTION_VISIT},
    {"GET", "/readyz",  handle_readiness, .action = ACTION_VISIT},
    {0},
};

const route SITE_ROUTES[] = {
    {"GET", "/assets/*",                      handle_asset,         .action = ACTION_VISIT},
    {"GET", API_PREFIX,                       handle_index,         .action = ACTION_VISIT},
    {"GET", API_PREFIX "/openapi.yaml",       handle_openapi,       .action = ACTION_VISIT},
    {"GET", API_PREFIX "/frame.schema.json",  handle_frame_schema,  .action = ACTION_VISIT},
    {"GET", API_PREFIX "/layers.schema.json", handle_layers_schema, .action = ACTION_VISIT},
    {0},
};
// clang-format on
