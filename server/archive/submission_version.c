/* Writes a version into the file of a bot that declares none. */
#include "archive/submission.h"

#include <stdlib.h>

#include "archive/native_bot.h"
#include "base/text.h"

static bool give_classic_version(const file_set *files, const bot_package *bot, const char *version,
                                 file_set *changed, failure *why) {
    bool is_team = bot->kind == PACKAGE_TEAM;
    char *stem = class_name_slashed(bot->name);
    char *path = text_format("%s%s", stem, is_team ? ".team" : ".properties");
    buffer description = {0};
    const package_file *old = file_set_find(files, path, "");
    bool done =
        properties_rewrite(old == NULL ? bytes_of_text("") : old->content,
                           is_team ? "team.version" : "robot.version", version, &description, why);
    file_set_add(changed, path, buffer_bytes(&description));
    buffer_free(&description);
    free(path);
    free(stem);
    return done;
}

bool submission_give_version(bytes jar, const bot_package *bot, const char *version, buffer *out,
                             failure *why) {
    file_set files = {0};
    file_set changed = {0};
    bool done =
        jar_unpack(jar, &(jar_tally){0}, &files, why) &&
        (bot->origin == ORIGIN_HOSTED ? native_bot_give_version(&files, bot, version, &changed, why)
                                      : give_classic_version(&files, bot, version, &changed, why));
    file_set_add_all(&changed, &files);
    file_set_sort_unique(&changed);
    done = done && jar_pack_within_limit(&changed, out, why);
    file_set_free(&changed);
    file_set_free(&files);
    return done;
}
