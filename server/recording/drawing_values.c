#include "recording/drawing_values.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

#define GAPS " \t\r\n,"

enum { CURVE_STEPS = 8 };

spot affine_apply(affine map, spot point) {
    return (spot){map.a * point.x + map.c * point.y + map.e,
                  map.b * point.x + map.d * point.y + map.f};
}

bool svg_take_number(const char **text, double *number) {
    const char *start = *text + strspn(*text, GAPS);
    char *end = NULL;
    double found = strtod(start, &end);
    if (end == start || !isfinite(found)) {
        return false;
    }
    *number = found;
    *text = end;
    return true;
}

static int take_numbers(const char **text, double *numbers, int most) {
    int count = 0;
    while (count < most && svg_take_number(text, &numbers[count])) {
        count++;
    }
    return count;
}

static affine step_named(const char *name, const double *n, int count) {
    if (text_starts_with(name, "matrix") && count == 6) {
        return (affine){n[0], n[1], n[2], n[3], n[4], n[5]};
    }
    if (text_starts_with(name, "scale") && count > 0) {
        return (affine){n[0], 0, 0, n[count > 1], 0, 0};
    }
    if (text_starts_with(name, "rotate")) {
        double c = cos(n[0] * M_PI / 180);
        double s = sin(n[0] * M_PI / 180);
        return (affine){c, s, -s, c, n[1] - c * n[1] + s * n[2], n[2] - s * n[1] - c * n[2]};
    }
    bool moves = text_starts_with(name, "translate");
    return (affine){1, 0, 0, 1, moves ? n[0] : 0, moves ? n[1] : 0};
}

affine svg_transform(affine map, const char *text) {
    for (const char *rest = NULL; (rest = strchr(text, '(')) != NULL; text = rest) {
        double numbers[6] = {0};
        rest++;
        int count = take_numbers(&rest, numbers, 6);
        affine step = step_named(text + strspn(text, GAPS ")"), numbers, count);
        spot origin = affine_apply(map, (spot){step.e, step.f});
        map = (affine){map.a * step.a + map.c * step.b,
                       map.b * step.a + map.d * step.b,
                       map.a * step.c + map.c * step.d,
                       map.b * step.c + map.d * step.d,
                       origin.x,
                       origin.y};
    }
    return map;
}

static unsigned hex_color(const char *digits, unsigned usual) {
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (count != 3 && count != 4 && count != 6 && count != 8) {
        return usual;
    }
    char full[] = "000000ff";
    for (size_t i = 0; i < (count < 6 ? 2 * count : count); i++) {
        full[i] = digits[count < 6 ? i / 2 : i];
    }
    return (unsigned)strtoul(full, NULL, 16);
}

unsigned svg_color(const char *text, unsigned usual) {
    static const char *const NAMES[] = {
        "none", "transparent", "black",  "white", "red",  "lime",   "green", "blue", "yellow",
        "cyan", "magenta",     "orange", "gray",  "grey", "purple", "pink",  NULL};
    static const unsigned NAMED[] = {0,          0,          0x000000FF, 0xFFFFFFFF,
                                     0xFF0000FF, 0x00FF00FF, 0x008000FF, 0x0000FFFF,
                                     0xFFFF00FF, 0x00FFFFFF, 0xFF00FFFF, 0xFFA500FF,
                                     0x808080FF, 0x808080FF, 0x800080FF, 0xFFC0CBFF};
    if (text[0] == '#') {
        return hex_color(text + 1, usual);
    }
    if (text_starts_with(text, "rgb")) {
        double parts[] = {0, 0, 0, 1};
        text += strspn(text, "rgba(");
        take_numbers(&text, parts, 4);
        unsigned packed = 0;
        for (int i = 0; i < 4; i++) {
            packed =
                packed << 8 | (unsigned)fmin(255, fmax(0, round(parts[i] * (i == 3 ? 255 : 1))));
        }
        return packed;
    }
    return text_is_among(text, NAMES) ? NAMED[text_index(text, NAMES)] : usual;
}

/* De Casteljau's way, for a curve of three or four points. */
static void add_curve(polyline *run, const spot *points, int count) {
    for (int step = 1; step <= CURVE_STEPS; step++) {
        spot between[4] = {0};
        memcpy(between, points, (size_t)count * sizeof *points);
        double t = (double)step / CURVE_STEPS;
        for (int left = count - 1; left > 0; left--) {
            for (int i = 0; i < left; i++) {
                between[i] = (spot){between[i].x + t * (between[i + 1].x - between[i].x),
                                    between[i].y + t * (between[i + 1].y - between[i].y)};
            }
        }
        LIST_ADD(run, between[0]);
    }
}

/* Reads one command's numbers, and moves the pen. Returns false if they are not all there. */
static bool add_segment(polyline *run, spot *pen, char command, const char **text) {
    static const char COMMANDS[] = "MLTHVQSCA";
    static const int NUMBER_COUNTS[] = {2, 2, 2, 1, 1, 4, 4, 6, 7};
    const char *known = command == '\0' ? NULL : strchr(COMMANDS, toupper((unsigned char)command));
    int count = known == NULL ? 0 : NUMBER_COUNTS[known - COMMANDS];
    double n[7] = {0};
    if (count == 0 || take_numbers(text, n, count) < count) {
        return false;
    }
    spot base = islower((unsigned char)command) ? *pen : (spot){0, 0};
    spot points[4] = {*pen,
                      {base.x + n[0], base.y + n[1]},
                      {base.x + n[2], base.y + n[3]},
                      {base.x + n[4], base.y + n[5]}};
    if (count == 1) {
        *pen = *known == 'H' ? (spot){base.x + n[0], pen->y} : (spot){pen->x, base.y + n[0]};
    } else {
        *pen = (spot){base.x + n[count - 2], base.y + n[count - 1]};
    }
    if (count == 4 || count == 6) {
        add_curve(run, points, 1 + count / 2);
    } else {
        LIST_ADD(run, *pen);
    }
    return true;
}

void svg_path(const char *text, void (*emit)(void *context, const polyline *run, bool closed),
              void *context) {
    polyline run = {0};
    spot pen = {0, 0};
    char command = '\0';
    for (bool going = true; going;) {
        text += strspn(text, GAPS);
        if (isalpha((unsigned char)*text)) {
            command = *text++;
        }
        char kind = (char)toupper((unsigned char)command);
        if ((kind == 'M' || kind == 'Z') && run.count > 0) {
            emit(context, &run, kind == 'Z');
            pen = kind == 'Z' ? run.items[0] : pen;
            run.count = 0;
        }
        if (kind == 'Z') {
            LIST_ADD(&run, pen);
            command = '\0';
            continue;
        }
        going = add_segment(&run, &pen, command, &text);
        command =
            (char)(kind == 'M' ? command - 1 : command); /* more pairs after a move are lines */
    }
    emit(context, &run, false);
    free(run.items);
}
