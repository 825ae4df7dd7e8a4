#include "store/name_keys.h"

#include <stdlib.h>

#include "base/text.h"
#include "store/sql.h"

bool name_keys_prepare_migration(store *transaction, failure *why) {
    sql_rows *rows = sql_query(
        transaction, "SELECT name FROM bot UNION SELECT name_key FROM bot_name", NULL, 0, why);
    if (rows == NULL) {
        return false;
    }
    json_t *folded_names = json_object();
    for (sql_row row = {rows, 0}; row.index < sql_count(rows); row.index++) {
        char *folded = text_fold(row_text(row, "name"));
        json_object_set_new(folded_names, row_text(row, "name"), json_string(folded));
        free(folded);
    }
    sql_free(rows);
    return sql_done(SQL(transaction, why,
                        "SELECT FROM set_config('tankard.folded_names', $1::text, true)",
                        sql_json(folded_names)));
}
