-- name: add_ladder(slug, rules, parent_id, code_size_limit, rules_follow_entries)
WITH added AS (
  INSERT INTO ladder (slug, title, contest, parent_id, rules_follow_entries)
  VALUES (:slug, :slug, :rules, :parent_id, :rules_follow_entries)
      ON CONFLICT DO NOTHING RETURNING id
), entered AS (
  INSERT INTO ladder_entry (ladder_id, bot_id, revision, shares_file, entered_at, retired_at)
  SELECT added.id, bot_id, revision, shares_file, entered_at, retired_at
    FROM added, ladder_entry JOIN bot ON bot.id = bot_id
   WHERE ladder_id = :parent_id AND code_size < :code_size_limit
)
SELECT id FROM added;

-- name: change_ladder(id, changes)
UPDATE ladder SET (title, description, target_battles, paused, open, shares_files,
                   min_client, memory) = (
         SELECT title, description, target_battles, paused, open, shares_files,
                min_client, memory
           FROM jsonb_populate_record(ladder, jsonb_strip_nulls(:changes))),
       target_ci = (jsonb_populate_record(ladder, :changes)).target_ci,
       activity = CASE activity WHEN 'idle' THEN 'playing' ELSE activity END
 WHERE id = :id;

-- name: list_slugs()
SELECT slug FROM ladder ORDER BY id;

-- name: list_ladders(slug, bot_id, after, limit)
SELECT ladder.id AS key, ladder.slug, ladder.title, ladder.description,
       nullif(root.slug, ladder.slug) AS parent,
       CASE WHEN root.paused THEN 'paused' ELSE root.activity END AS state,
       (SELECT count(*) FROM ladder_entry WHERE ladder_id = ladder.id AND retired_at IS NULL)
       AS bots,
       ladder.contest AS "...", root.target_battles, root.target_ci, root.paused, root.open,
       root.shares_files, root.min_client, root.memory, ladder.created_at
  FROM ladder JOIN ladder AS root ON root.id = coalesce(ladder.parent_id, ladder.id)
 WHERE (:slug IS NULL OR ladder.slug = :slug) AND ladder.id > :after
   AND (:bot_id IS NULL OR ladder.id IN (SELECT ladder_id FROM ladder_entry WHERE bot_id = :bot_id))
 ORDER BY ladder.id LIMIT :limit;

-- name: find_dependants(id)
SELECT WHERE EXISTS (SELECT FROM ladder WHERE parent_id = :id)
          OR EXISTS (SELECT FROM result WHERE ladder_id = :id AND voids = 0);

-- name: lock_for_deletion(id)
-- It waits for the tournaments that the ladder seeds, before any match is locked.
SELECT FROM ladder WHERE id = :id FOR UPDATE;

-- name: find_seeded_tournament(id)
SELECT slug FROM tournament WHERE ladder_id = :id AND state = 'entering' LIMIT 1;

-- name: delete_ladder(id)
WITH sums AS (DELETE FROM pairing WHERE ladder_id = :id)
DELETE FROM ladder WHERE id = :id;

-- name: get_backdrop(ladder_id)
SELECT content FROM backdrop WHERE ladder_id = :ladder_id;

-- name: put_backdrop(ladder_id, content)
INSERT INTO backdrop VALUES (:ladder_id, :content)
    ON CONFLICT (ladder_id) DO UPDATE SET content = :content;

-- name: delete_backdrop(ladder_id)
DELETE FROM backdrop WHERE ladder_id = :ladder_id;
