#include "cli/play_bots.h"

#include <stdlib.h>

#include "hosts/native_compiler.h"

static submission *add_empty(local_bots *bots) {
    LIST_ADD(bots, (submission){0});
    return &bots->items[bots->count - 1];
}

bool local_bots_add_argument(local_bots *bots, const bot_sources *sources, const char *argument,
                             failure *why) {
    return bot_read_argument(sources, argument, add_empty(bots), why);
}

bool local_bots_add_named(local_bots *bots, const bot_sources *sources, bot_reference wanted,
                          failure *why) {
    return bot_read_named(sources, wanted, add_empty(bots), why);
}

bool local_bots_need_build(const local_bots *bots) {
    bool needed = false;
    for (size_t i = 0; i < bots->count; i++) {
        needed = needed || bots->items[i].package == NULL;
    }
    return needed;
}

/* A robot that plays against itself is built once. */
static bool copy_earlier_build(const local_bots *bots, const submission *bot, buffer *jar) {
    for (const submission *earlier = bots->items; earlier < bot; earlier++) {
        if (earlier->file.size > 0 && submission_is_same(earlier, bot)) {
            buffer_append(jar, earlier->file.data, earlier->file.size);
            return true;
        }
    }
    return false;
}

static bool build(const local_bots *bots, submission *bot, host_supply *supply, failure *why) {
    buffer jar = {0};
    json_t *errors = json_array();
    bytes sources = buffer_bytes(&bot->file);
    bool is_built = copy_earlier_build(bots, bot, &jar) ||
                    (bot->runtimes == 0 ? compiler_build(supply, sources, NULL, &jar, errors, why)
                                        : native_compiler_build(supply, sources, bot->name, NULL,
                                                                &jar, errors, why));
    bot_print_build_errors(errors);
    json_decref(errors);
    buffer_free(&bot->file);
    bot->file = jar;
    bot->package =
        is_built ? package_read(buffer_bytes(&jar), &(package_options){.robot = bot->name}, why)
                 : NULL;
    if (bot->package == NULL) {
        failure_prefix(why, "cannot build %s", bot->name);
    }
    return bot->package != NULL;
}

bool local_bots_build(local_bots *bots, host_supply *supply, failure *why) {
    bool done = true;
    for (size_t i = 0; done && i < bots->count; i++) {
        done = bots->items[i].package != NULL || build(bots, &bots->items[i], supply, why);
    }
    return done;
}

void local_bots_free(local_bots *bots) {
    for (size_t i = 0; i < bots->count; i++) {
        submission_free(&bots->items[i]);
    }
    free(bots->items);
    *bots = (local_bots){0};
}
