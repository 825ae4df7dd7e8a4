/* "Is my new version better?": how a bot's estimate settled, and its change from the last version.
 */
#pragma once

#include "ladders/reports.h"

/* A new reference, or NULL. */
json_t *report_progress(report_source source, int64_t bot_id, failure *why);
