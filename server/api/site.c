/* The web admin: one page for all of its addresses, and the files that it loads. */
#include "api/handlers.h"

#include <string.h>
#include <zlib.h>

#include "base/embed.h"
#include "base/text.h"

EMBED_FILE(page, "web-admin/index.html")
EMBED_FILE(icon, "web-admin/icon.svg")
EMBED_FILE(script, "web/app.js")
EMBED_FILE(style_sheet, "web/app.css")
EMBED_FILE(openapi_json, "web/openapi.json")

bool site_has(const char *path) {
    static const char *const SECTIONS[] = {"ladders", "tournaments", "bots",    "matches",
                                           "batches", "embed",       "account", "sign-in",
                                           "admin",   "play",        "docs",    NULL};
    char section[16];
    snprintf(section, sizeof section, "%.*s", (int)strcspn(path + (path[0] == '/'), "/"),
             path + (path[0] == '/'));
    return text_equal(path, "/") || text_is_among(section, SECTIONS);
}

bool handle_page(exchange *call) {
    call->may_be_framed = text_starts_with(call->path, "/embed/");
    return exchange_answer_bytes(call, "text/html; charset=utf-8", page());
}

/* A browser asks each time whether its copy is still good, so an upgrade shows at once. */
static bool answer_unless_held(exchange *call, const char *type, bytes content) {
    call->etag = text_format("\"%08lx\"", crc32_z(0, content.data, content.size));
    const char *held = exchange_header(call, MHD_HTTP_HEADER_IF_NONE_MATCH);
    if (held != NULL && strstr(held, call->etag) != NULL) {
        call->status = MHD_HTTP_NOT_MODIFIED;
        return true;
    }
    return exchange_answer_bytes(call, type, content);
}

bool handle_asset(exchange *call) {
    static const struct {
        const char *name, *type;
        bytes (*content)(void);
    } ASSETS[] = {
        {"app.js", "text/javascript; charset=utf-8", script},
        {"app.css", "text/css; charset=utf-8", style_sheet},
        {"icon.svg", "image/svg+xml", icon},
        {"openapi.json", "application/json", openapi_json},
    };
    for (size_t i = 0; i < COUNT_OF(ASSETS); i++) {
        if (text_equal(call->word, ASSETS[i].name)) {
            return answer_unless_held(call, ASSETS[i].type, ASSETS[i].content());
        }
    }
    return FAIL(&call->why, FAILURE_NOT_FOUND, "there is no such file");
}
