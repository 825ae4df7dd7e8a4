/* One function for each route. It fills in the answer, or returns false with call->why set. */
#pragma once

#include "api/exchange.h"
#include "league/entering.h"
#include "league/reports.h"
#include "store/tournaments.h"

/* These look up what the path names. What is hidden from the caller is not found. */
bool find_account(exchange *call); /* its id goes to call->ids[0] */
bool find_bot(exchange *call);
bool find_own_bot(exchange *call);
bool find_match(exchange *call);
bool find_own_match(exchange *call);
bool find_batch(exchange *call);
bool find_ladder(exchange *call);

bool handle_page(exchange *call);
bool handle_asset(exchange *call);
bool handle_health(exchange *call);
bool handle_readiness(exchange *call);
bool handle_metrics(exchange *call);
bool handle_index(exchange *call);
bool handle_openapi(exchange *call);
bool handle_frame_schema(exchange *call);
bool handle_layers_schema(exchange *call);
bool handle_queue(exchange *call);
bool handle_list_presets(exchange *call);
bool handle_events(exchange *call);

bool handle_get_session(exchange *call);
bool handle_sign_in(exchange *call);
bool handle_sign_out(exchange *call);
bool handle_add_account(exchange *call);
bool handle_list_accounts(exchange *call);
bool handle_get_account(exchange *call);
bool handle_change_account(exchange *call);
bool handle_add_token(exchange *call);
bool handle_list_tokens(exchange *call);
bool handle_revoke_token(exchange *call);
bool handle_add_invitation(exchange *call);
bool handle_list_invitations(exchange *call);
bool handle_delete_invitation(exchange *call);
bool handle_list_audit(exchange *call);

bool handle_upload_bot(exchange *call);
bool handle_list_bots(exchange *call);
bool handle_get_bot(exchange *call);
bool handle_change_bot(exchange *call);
bool handle_delete_bot(exchange *call);
bool handle_download_bot(exchange *call);
bool handle_replace_secret(exchange *call);

bool handle_put_arena(exchange *call);
bool handle_list_arenas(exchange *call);

bool handle_queue_match(exchange *call);
bool handle_list_matches(exchange *call);
bool handle_get_match(exchange *call);
bool handle_cancel_match(exchange *call);
bool handle_list_attempts(exchange *call);
bool handle_list_rounds(exchange *call);
bool handle_list_frames(exchange *call);
bool handle_export_battle(exchange *call);
bool handle_list_logs(exchange *call);

bool handle_layers(exchange *call);
bool handle_timeline(exchange *call);
bool handle_frame_svg(exchange *call);
bool handle_frames_zip(exchange *call);
bool handle_add_cue(exchange *call);
bool handle_list_cues(exchange *call);
bool handle_delete_cue(exchange *call);
bool handle_prune_replay(exchange *call);
bool handle_pin_replay(exchange *call);
bool handle_unpin_replay(exchange *call);

bool handle_add_batch(exchange *call);
bool handle_list_batches(exchange *call);
bool handle_get_batch(exchange *call);
bool handle_cancel_batch(exchange *call);
bool handle_batch_summary(exchange *call);
bool handle_batch_results(exchange *call);
bool handle_add_comparison(exchange *call);
bool handle_get_comparison(exchange *call);

bool handle_add_ladder(exchange *call);
bool handle_list_ladders(exchange *call);
bool handle_get_ladder(exchange *call);
bool handle_change_ladder(exchange *call);
bool handle_delete_ladder(exchange *call);
bool handle_rebuild_ladder(exchange *call);
bool handle_get_backdrop(exchange *call);
bool handle_put_backdrop(exchange *call);
bool handle_delete_backdrop(exchange *call);
bool handle_enter_ladder(exchange *call);
bool handle_list_entries(exchange *call);
bool handle_get_entry(exchange *call);
bool handle_retire_entry(exchange *call);
bool handle_standings(exchange *call);
bool handle_pairings(exchange *call);
bool handle_history(exchange *call);
bool handle_common_opponents(exchange *call);
bool handle_list_results(exchange *call);
bool handle_add_rumble_key(exchange *call);
bool handle_list_rumble_keys(exchange *call);
bool handle_revoke_rumble_key(exchange *call);

bool handle_add_voiding(exchange *call);
bool handle_list_voidings(exchange *call);
bool handle_undo_voiding(exchange *call);

bool handle_add_tournament(exchange *call);
bool handle_list_tournaments(exchange *call);
bool handle_get_tournament(exchange *call);
bool handle_change_tournament(exchange *call);
bool handle_start_tournament(exchange *call);
bool handle_cancel_tournament(exchange *call);
bool handle_enter_tournament(exchange *call);
bool handle_list_tournament_entries(exchange *call);
bool handle_withdraw(exchange *call);
bool handle_list_bouts(exchange *call);
bool handle_walkover(exchange *call);
bool handle_tournament_standings(exchange *call);

bool handle_rumble_upload(exchange *call);
bool handle_rumble_removal(exchange *call);
bool handle_rumble_ratings(exchange *call);
bool handle_rumble_participants(exchange *call);
bool handle_rumble_jar(exchange *call);
bool handle_rumble_rankings(exchange *call);
bool handle_rumble_details(exchange *call);

/* What handlers in several files share. JSON is a new reference, or NULL; a string is new. */
json_t *accounts_describe(exchange *call, int64_t id);
json_t *bots_describe(exchange *call, int64_t id);
bool bots_answer_file(exchange *call);
#define ENTRY_FIELDS "bot", "force", "publish" /* for ladders and tournaments alike */
bool entries_read_request(exchange *call, entry_request *request);
bool ladders_check_wording(const json_t *body, failure *why);
report_source standings_source(const exchange *call);
bool tournaments_require_state(exchange *call, tournament_state wanted, tournament_record *found);
char *rumble_url(const exchange *call, const char *key);

/* Whether the web admin has pages at that path. */
bool site_has(const char *path);
