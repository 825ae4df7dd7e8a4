/* An entrant's result as the columns of the table `entrant`. Private to the store. */
#pragma once

#include "play/result.h"
#include "store/sql.h"

/* For jsonb_populate_recordset(NULL::entrant, ...). */
sql_value results_encode(const entrant_result *results, int count);

entrant_result results_read(sql_row row);
