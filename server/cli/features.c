#include "cli/features.h"
#include "accounts/accounts.h"
#include "accounts/invitations.h"
#include "accounts/sessions.h"
#include "accounts/tokens.h"
#include "batches/batch_stats.h"
#include "batches/batches.h"
#include "batches/comparisons.h"
#include "bots/claims.h"
#include "bots/routes.h"
#include "bots/runtimes.h"
#include "bots/uploads.h"
#include "erasure/erasure.h"
#include "events/event_stream.h"
#include "http/site.h"
#include "ladders/advance.h"
#include "ladders/bans.h"
#include "ladders/ladders.h"
#include "ladders/results.h"
#include "ladders/setup.h"
#include "ladders/standings.h"
#include "ladders/voidings.h"
#include "matches/arenas.h"
#include "matches/matches.h"
#include "matches/memory.h"
#include "matches/monitoring.h"
#include "matches/reruns.h"
#include "matches/rounds.h"
#include "matches/stats.h"
#include "matches/trials.h"
#include "news/feeds.h"
#include "news/webhooks.h"
#include "previews/badges.h"
#include "previews/pictures.h"
#include "replays/cues.h"
#include "replays/frames.h"
#include "replays/layers.h"
#include "replays/raster_export.h"
#include "replays/retention.h"
#include "replays/svg_export.h"
#include "rumble/downloads.h"
#include "rumble/imports.h"
#include "rumble/keys.h"
#include "rumble/literumble.h"
#include "rumble/uploads.h"
#include "tournaments/advance.h"
#include "tournaments/bouts.h"
#include "tournaments/corrections.h"
#include "tournaments/entries.h"
#include "tournaments/grades.h"
#include "tournaments/members.h"
#include "tournaments/setup.h"

static const upload_hooks UPLOAD_HOOKS = {.queue_trial = trial_queue};

static bool admit_build(database *db, const json_t *id, failure *why) {
    return build_admit(db, json_integer_value(id), trial_queue, why);
}

static const scheduled_task BUILD_TASK = {"make a bot of a build", "build_id", BUILDS_TO_ADMIT,
                                          admit_build, NULL};

const route_group FEATURE_ROUTES[] = {
    {.routes = PROBE_ROUTES}, /* they must answer while the database is away */
    {SITE_ROUTES, .identify = session_identify},
    {EVENT_ROUTES, .identify = session_identify},
    {SESSION_ROUTES, .identify = session_identify},
    {ACCOUNT_ROUTES, .identify = session_identify},
    {ERASURE_ROUTES, .identify = session_identify},
    {TOKEN_ROUTES, .identify = session_identify},
    {INVITATION_ROUTES, .identify = session_identify},
    {UPLOAD_ROUTES, .identify = session_identify, .hooks = &UPLOAD_HOOKS},
    {BUILD_ROUTES, .identify = session_identify},
    {RUNTIME_ROUTES, .identify = session_identify},
    {BOT_ROUTES, .identify = session_identify},
    {CLAIM_ROUTES, .identify = session_identify},
    {MEMORY_ROUTES, .identify = session_identify},
    {ARENA_ROUTES, .identify = session_identify},
    {MATCH_ROUTES, .identify = session_identify},
    {ROUND_ROUTES, .identify = session_identify},
    {MATCH_STATS_ROUTES, .identify = session_identify},
    {RERUN_ROUTES, .identify = session_identify},
    {MONITORING_ROUTES, .identify = session_identify},
    {FRAME_ROUTES, .identify = session_identify},
    {LAYER_ROUTES, .identify = session_identify},
    {SVG_ROUTES, .identify = session_identify},
    {RASTER_ROUTES, .identify = session_identify},
    {CUE_ROUTES, .identify = session_identify},
    {RETENTION_ROUTES, .identify = session_identify},
    {BATCH_ROUTES, .identify = session_identify},
    {BATCH_STATS_ROUTES, .identify = session_identify},
    {COMPARISON_ROUTES, .identify = session_identify},
    {LADDER_SETUP_ROUTES, .identify = session_identify},
    {LADDER_ENTRY_ROUTES, .identify = session_identify},
    {STANDINGS_ROUTES, .identify = session_identify},
    {VOIDING_ROUTES, .identify = session_identify},
    {BAN_ROUTES, .identify = session_identify},
    {TOURNAMENT_SETUP_ROUTES, .identify = session_identify},
    {MEMBER_ROUTES, .identify = session_identify},
    {BOUT_ROUTES, .identify = session_identify},
    {CORRECTION_ROUTES, .identify = session_identify},
    {GRADE_ROUTES, .identify = session_identify},
    {TOURNAMENT_ENTRY_ROUTES, .identify = session_identify},
    {PREVIEW_ROUTES, .identify = session_identify},
    {BADGE_ROUTES, .identify = session_identify},
    {FEED_ROUTES, .identify = session_identify},
    {WEBHOOK_ROUTES, .identify = session_identify},
    {RUMBLE_KEY_ROUTES, .identify = session_identify},
    {IMPORT_ROUTES, .identify = session_identify},
    {LITERUMBLE_LINK_ROUTES, .identify = session_identify},
    {LITERUMBLE_KEY_ROUTES, .identify = rumble_identify},
    {RUMBLE_UPLOAD_ROUTES, .identify = rumble_identify},
    {RUMBLE_DOWNLOAD_ROUTES, .identify = rumble_identify},
    {0},
};

const scheduled_task *const FEATURE_TASKS[] = {&BUILD_TASK, &LADDER_TASK, &TOURNAMENT_TASK,
                                               &COMPARISON_TASK, NULL};

const scheduled_task *const WORKER_TASKS[] = {&UNFED_LADDER_TASK, NULL};

seal_step *const SEAL_STEPS[] = {ladder_rate_match, memory_save, trial_record_findings,
                                 match_stats_save,  rerun_save,  NULL};
