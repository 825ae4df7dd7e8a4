-- name: list_tournaments(slug, after, limit)
SELECT id AS key, slug, title, description, format, state,
       (SELECT count(*) FROM tournament_entry WHERE tournament_id = tournament.id) AS bots,
       (SELECT jsonb_build_object('bot_id', id, 'name', name, 'version', version)
          FROM bot WHERE id = winner_id) AS winner,
       contest - 'entrants' AS "...", matches_per_bout, seeding,
       (SELECT slug FROM ladder WHERE id = ladder_id) AS ladder, open, deadline,
       created_at, ended_at
  FROM tournament WHERE (:slug IS NULL OR slug = :slug) AND (:after IS NULL OR id < :after)
 ORDER BY id DESC LIMIT :limit;
