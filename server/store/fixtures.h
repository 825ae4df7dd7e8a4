/* A fixture as the columns of the table `match`. Private to the store. */
#pragma once

#include "rating/fixture.h"
#include "store/sql.h"

/* A list of objects, keyed like the struct. */
sql_value fixtures_encode(const fixture *matches, size_t count);

/* Reads the bots and the focus from these columns. */
#define FIXTURE_COLUMNS                                                                            \
    "to_jsonb(ARRAY(SELECT bot_id FROM entrant WHERE match_id = match.id ORDER BY ordinal))"       \
    " AS bot_ids, to_jsonb(focus_ids) AS focus_ids"
fixture fixture_read(sql_row row);
