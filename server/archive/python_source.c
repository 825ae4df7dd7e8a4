#include "archive/python_source.h"

#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"

static char *take_word(const char *text) {
    text += strspn(text, " \t");
    return text_format("%.*s", (int)strcspn(text, " \t,;:#()\\/"), text);
}

static void add_module(const char *text, text_list *modules) {
    char *name = take_word(text);
    if (name[0] == '\0' || name[0] == '.') {
        free(name);
    } else {
        text_list_add(modules, name);
    }
}

void python_list_imports(bytes source, text_list *modules) {
    buffer text = {0};
    encoding_to_utf8(source, &text);
    for (char *rest = buffer_text(&text); rest != NULL;) {
        char *line = strsep(&rest, "\r\n");
        line += strspn(line, " \t");
        line[strcspn(line, "#;")] = '\0';
        if (text_starts_with(line, "from ") && strstr(line, " import") != NULL) {
            add_module(line + strlen("from "), modules);
        }
        char *items = text_starts_with(line, "import ") ? line + strlen("import ") : NULL;
        while (items != NULL) {
            add_module(strsep(&items, ","), modules);
        }
    }
    buffer_free(&text);
}

bool python_has_relative_import(bytes source) {
    return bytes_start_with(source, "from .") || bytes_contain(source, "\nfrom .");
}

char *python_find_bot_class(bytes source) {
    buffer text = {0};
    encoding_to_utf8(source, &text);
    char *name = NULL;
    for (char *rest = buffer_text(&text); name == NULL && rest != NULL;) {
        const char *line = strsep(&rest, "\r\n");
        const char *parents = strchr(line, '(');
        if (text_starts_with(line, "class ") && parents != NULL && strstr(parents, "Bot") != NULL) {
            name = take_word(line + strlen("class "));
        }
    }
    buffer_free(&text);
    return name;
}

bool python_uses_async_api(bytes source) {
    return bytes_contain(source, PYTHON_BOT_API) &&
           (bytes_contain(source, "async def run(self") || bytes_contain(source, "async def on_"));
}
