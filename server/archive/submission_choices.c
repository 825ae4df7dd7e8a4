#include "archive/submission_choices.h"

#include <stdlib.h>

#include "archive/project_files.h"
#include "base/json.h"
#include "base/text.h"

/* As many as a message has room for. The caller frees the text. */
static char *list_choices(const json_t *choices) {
    enum { ROOM = 600 };
    buffer text = {0};
    size_t listed = 0;
    for (; listed < json_array_size(choices) && text.size < ROOM; listed++) {
        const json_t *choice = json_array_get(choices, listed);
        char *label = text_label(json_text_at(choice, "name"), json_text_at(choice, "version"));
        buffer_printf(&text, "%s%.200s", listed > 0 ? ", " : "", label);
        if (text_equal(json_text_at(choice, "robot"), json_text_at(choice, "path"))) {
            buffer_printf(&text, " in %.200s", json_text_at(choice, "path"));
        }
        free(label);
    }
    if (listed < json_array_size(choices)) {
        buffer_printf(&text, " and %zu more", json_array_size(choices) - listed);
    }
    return buffer_text(&text);
}

bool submission_refuse_to_choose(const candidate_list *candidates, const char *wanted,
                                 const candidate *best, submission *found, failure *why) {
    size_t tie_count = 0;
    const candidate *usual = best != NULL ? best : candidates_best(candidates, NULL, &tie_count);
    candidate_rank least = usual->rank > RANK_MEMBER ? RANK_MEMBER : usual->rank;
    found->choices = candidates_json(candidates, best == NULL ? NULL : wanted, least);
    char *names = list_choices(found->choices);
    if (best == NULL) {
        failure_set(why, FAILURE_INVALID, "there is no robot or team named \"%.100s\", only %s",
                    wanted, names);
    } else {
        failure_set_code(why, CODE_SEVERAL_BOTS,
                         "there are several robots or teams (%s); name the one you mean, with "
                         "?robot=NAME in an upload or as FILE:NAME in a command",
                         names);
    }
    free(names);
    return false;
}

char *submission_name_passed_over(const candidate_list *candidates, const file_set *files,
                                  const candidate *chosen) {
    json_t *others = json_array();
    for (size_t i = 0; i < candidates->count; i++) {
        const candidate *each = &candidates->items[i];
        if (each != chosen && each->rank > RANK_MEMBER) {
            json_array_append_new(others, json_pack("{ss ss}", "name", each->path, "robot", "?"));
        }
    }
    for (size_t i = 0;
         chosen->rank > RANK_ARCHIVE && chosen->kind != CANDIDATE_TEAM && i < files->count; i++) {
        if (project_path_is_packaged_bot(files->items[i].path)) {
            json_array_append_new(others,
                                  json_pack("{ss ss}", "name", files->items[i].path, "robot", "?"));
        }
    }
    char *names = list_choices(others);
    char *notice = json_array_size(others) == 0
                       ? NULL
                       : text_format("Took %s from %s, and passed over %s.", chosen->name,
                                     chosen->path, names);
    free(names);
    json_decref(others);
    return notice;
}
