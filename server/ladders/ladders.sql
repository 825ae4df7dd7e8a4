-- name: get_ladder(slug, id)
SELECT ladder.id, root.id AS root_id, ladder.slug, ladder.contest, root.target_battles,
       root.target_ci, root.paused, root.open, root.shares_files, root.min_client, root.revision,
       root.rebuilt_revision, root.memory,
       CASE WHEN root.fed_until > now() THEN root.fed_by ELSE -1 END AS fed_by,
       ladder.charted_revision < root.revision AND ladder.chart_rests_until < now() AS is_chart_due
  FROM ladder JOIN ladder AS root ON root.id = coalesce(ladder.parent_id, ladder.id)
 WHERE ladder.slug = :slug OR ladder.id = :id;

-- name: lock_ladder(slug, id)
SELECT ladder.id FROM ladder JOIN ladder AS root ON root.id = coalesce(ladder.parent_id, ladder.id)
 WHERE ladder.slug = :slug OR ladder.id = :id FOR NO KEY UPDATE OF root;

-- name: revise_ladder(slug, id)
UPDATE ladder AS root SET revision = root.revision + 1 FROM ladder
 WHERE (ladder.slug = :slug OR ladder.id = :id) AND root.id = coalesce(ladder.parent_id, ladder.id)
RETURNING ladder.id;

-- name: count_active(root_id)
SELECT count(*) FROM ladder_entry
 WHERE ladder_id = :root_id AND retired_at IS NULL;

-- name: find_ban(root_id, bot_id)
SELECT rtrim(name || ' ' || version) AS label, reason FROM banned_bot JOIN bot ON bot.id = bot_id
 WHERE ladder_id = :root_id AND bot_id = :bot_id ORDER BY ban_id LIMIT 1;

-- name: put_entry(ladder_id, root_id, bot_id, revision, shares_file, by_key, on_trial)
-- Gives a row for each ladder on which the bot was not active until now.
WITH target AS ( -- this ladder, its root, and each weight class that the bot fits
  SELECT ladder.id FROM ladder, bot
   WHERE bot.id = :bot_id
     AND (ladder.id IN (:ladder_id, :root_id)
          OR parent_id = :root_id AND code_size < (contest ->> 'code_size_limit')::integer)
), entered AS (
  INSERT INTO ladder_entry AS earlier
         (ladder_id, bot_id, revision, shares_file, entered_by_key, on_trial)
  SELECT id, :bot_id, :revision, :shares_file, :by_key, :on_trial AND id = :root_id FROM target
      ON CONFLICT ON CONSTRAINT ladder_entry_key DO UPDATE
     SET revision = :revision, retired_at = NULL, retired_by_key = false, replaced_by = NULL,
         -- Agreement to share stays. A key neither takes over a person's entry nor ends its trial.
         shares_file = earlier.shares_file OR :shares_file,
         entered_by_key = earlier.entered_by_key AND :by_key,
         on_trial = excluded.on_trial OR earlier.on_trial AND :by_key
)
TABLE target EXCEPT SELECT ladder_id FROM ladder_entry WHERE bot_id = :bot_id AND retired_at IS NULL;

-- name: revise_pairings(root_id, bot_id, revision)
-- Copies of the ladder hold no pairings of a retired bot, so those that come back count as changed.
UPDATE pairing SET revision = :revision
 WHERE ladder_id = :root_id AND low_id = :bot_id OR ladder_id = :root_id AND high_id = :bot_id;

-- name: wake_ladder(root_id)
UPDATE ladder SET activity = 'playing' WHERE id = :root_id AND activity = 'idle';

-- name: retire(ladder_id, bot_id, revision, by_key)
UPDATE ladder_entry
   SET retired_at = coalesce(retired_at, now()), revision = :revision, replaced_by = NULL,
       retired_by_key = :by_key AND (retired_at IS NULL OR retired_by_key)
 WHERE bot_id = :bot_id
   AND ladder_id IN (SELECT id FROM ladder WHERE :ladder_id IN (id, parent_id));

-- name: list_other_versions(root_id, bot_id)
SELECT version, entered_by_key FROM ladder_entry JOIN bot ON bot.id = bot_id
 WHERE ladder_id = :root_id AND retired_at IS NULL AND bot_id <> :bot_id
   AND name_key = (SELECT name_key FROM bot WHERE id = :bot_id);

-- name: find_authors_successor(root_id, bot_id)
SELECT version FROM ladder_entry JOIN bot ON bot.id = bot_id JOIN account ON account.id = owner_id
 WHERE ladder_id = :root_id AND retired_at IS NULL AND role <> 'admin'
   AND name_key = (SELECT name_key FROM ladder_entry JOIN bot ON bot.id = bot_id
                    WHERE ladder_id = :root_id AND bot_id = :bot_id AND replaced_by IS NOT NULL);

-- name: retire_other_versions(root_id, bot_id, revision, by_key)
UPDATE ladder_entry
   SET retired_at = now(), revision = :revision, retired_by_key = :by_key, replaced_by = :bot_id
 WHERE retired_at IS NULL AND bot_id <> :bot_id
   AND ladder_id IN (SELECT id FROM ladder WHERE :root_id IN (id, parent_id))
   AND bot_id IN (SELECT id FROM bot
                   WHERE name_key = (SELECT name_key FROM bot WHERE id = :bot_id));

-- name: find_tried_entry(root_id)
SELECT bot_id, failed FROM ladder_entry JOIN ended_trial USING (bot_id)
 WHERE ladder_id = :root_id AND on_trial ORDER BY bot_id LIMIT 1;

-- name: confirm_entry(root_id, bot_id)
UPDATE ladder_entry SET on_trial = false WHERE ladder_id = :root_id AND bot_id = :bot_id;

-- name: find_entry(ladder_id, bot_id, label)
SELECT bot_id FROM ladder_entry JOIN bot ON bot.id = bot_id
 WHERE ladder_id = :ladder_id
   AND (bot.id = :bot_id OR name = :label OR name || ' ' || version = :label)
 ORDER BY retired_at DESC, bot_id DESC LIMIT 1;

-- name: fit_rules(root_id, newcomer_id)
WITH wanted AS (
  SELECT CASE WHEN bool_and(kind IN ('classic', 'named')) THEN 'classic' ELSE 'tank-royale' END
         AS rules
    FROM bot WHERE id IN (SELECT bot_id FROM ladder_entry WHERE ladder_id = :root_id
                          UNION SELECT :newcomer_id)
)
UPDATE ladder SET contest = contest || jsonb_build_object('rules', rules) FROM wanted
 WHERE :root_id IN (id, parent_id) AND (SELECT rules_follow_entries FROM ladder WHERE id = :root_id)
   AND NOT EXISTS (SELECT FROM result WHERE ladder_id = :root_id)
   AND NOT EXISTS (SELECT FROM rumble_key WHERE ladder_id = :root_id)
   AND contest ->> 'rules' <> rules
RETURNING id;

-- name: reinstate_replaced(root_id, bot_id, revision)
-- If the entry has been replaced in its turn, what it replaced waits on that later one's trial.
-- Copies of the ladder hold no pairings of a retired bot, so those that come back count as changed.
WITH undone AS (
  SELECT retired_at IS NULL AS was_active, replaced_by FROM ladder_entry
   WHERE ladder_id = :root_id AND bot_id = :bot_id
), reinstated AS (
  UPDATE ladder_entry SET replaced_by = undone.replaced_by, revision = :revision,
                          retired_at = CASE WHEN NOT was_active THEN retired_at END
    FROM undone
   WHERE ladder_entry.replaced_by = :bot_id
     AND ladder_id IN (SELECT id FROM ladder WHERE :root_id IN (id, parent_id))
  RETURNING bot_id
)
UPDATE pairing SET revision = :revision
 WHERE ladder_id = :root_id AND (low_id IN (TABLE reinstated) OR high_id IN (TABLE reinstated));

-- name: list_entries(ladder_id, shares_files, bot_id, state, owner, after, limit, root_id)
SELECT bot_id AS key, bot_id, bot.name, version, account.name AS owner,
       CASE WHEN retired_at IS NULL THEN 'active' ELSE 'retired' END AS state,
       shares_file AND :shares_files AND retired_at IS NULL AS shares_file, entered_at, retired_at,
       (SELECT on_trial FROM ladder_entry AS root
         WHERE ladder_id = :root_id AND bot_id = bot.id) AS on_trial
  FROM ladder_entry JOIN bot ON bot.id = bot_id JOIN account ON account.id = owner_id
 WHERE ladder_id = :ladder_id AND (:bot_id IS NULL OR bot_id = :bot_id)
   AND (:state IS NULL OR (:state = 'active') = (retired_at IS NULL))
   AND (:owner IS NULL OR account.name = :owner)
   AND (:after IS NULL OR bot_id < :after) ORDER BY bot_id DESC LIMIT :limit;
