#include "rating/release.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PARTS = 4 };

typedef struct {
    long parts[MAX_PARTS]; /* those left out are 0 */
    bool has_suffix;
} release;

static release parse(const char *text) {
    release found = {0};
    for (int i = 0; i < MAX_PARTS && isdigit((unsigned char)text[0]); i++) {
        char *end = NULL;
        found.parts[i] = strtol(text, &end, 10);
        found.has_suffix = *end != '\0';
        text = *end == '.' ? end + 1 : "";
    }
    return found;
}

bool release_is_plain(const char *text) {
    return isdigit((unsigned char)text[0]) && !parse(text).has_suffix &&
           strlen(text) <= RELEASE_MAX_BYTES;
}

bool release_is_at_least(const char *text, const char *minimum) {
    release own = parse(text);
    release least = parse(minimum);
    for (int i = 0; i < MAX_PARTS; i++) {
        if (own.parts[i] != least.parts[i]) {
            return own.parts[i] > least.parts[i];
        }
    }
    return !own.has_suffix;
}
