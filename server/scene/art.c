#include "scene/art.h"

#include <assert.h>
#include <math.h>
#include <pthread.h>
#include <string.h>

#include "base/embed.h"
#include "base/json.h"

EMBED_FILE(art_file, "server/scene/art.json")

/* By name, each as compact text. It is made once, and only read from then on. */
static json_t *templates;

static void load_templates(void) {
    templates = json_loads((const char *)art_file().data, 0, NULL);
    const char *name = NULL;
    json_t *shapes = NULL;
    json_object_foreach(templates, name, shapes) {
        buffer text = {0};
        json_append_new(&text, json_incref(shapes), JSON_COMPACT);
        json_object_set_new(templates, name, json_string(buffer_text(&text)));
        buffer_free(&text);
    }
}

static void append_value(buffer *out, art_value value) {
    if (value.text != NULL) {
        json_append_new(out, json_string(value.text), 0);
    } else if (value.paint != COLOR_UNSET) {
        buffer_printf(out, "\"#%06x\"", value.paint & 0xFFFFFF);
    } else {
        buffer_printf(out, "%g", round(value.number * 100) / 100);
    }
}

void art_append(buffer *out, const art *drawing) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_templates);
    const char *rest = json_text_at(templates, drawing->name);
    assert(rest[0] == '[');
    for (const char *gap = NULL; (gap = strchr(rest, '$')) != NULL; rest = gap + strlen("$0\"")) {
        buffer_append(out, rest, (size_t)(gap - 1 - rest));
        append_value(out, drawing->values[gap[1] - '0']);
    }
    buffer_append(out, rest, strlen(rest));
}
