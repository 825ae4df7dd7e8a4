-- name: describe_ladder_feed(slug)
SELECT md5(id || ' ' || extract(epoch FROM created_at))::uuid::text AS uuid, title,
       '/ladders/' || slug AS path, created_at AS timestamp
  FROM ladder WHERE slug = :slug;

-- name: list_ladder_news(ladder_id, root_id, after, limit)
-- A weight class has its root's news of versions, for the bots that are in it.
SELECT id, uuid::text, type, created_at AS timestamp, news_data(news) AS data FROM news
 WHERE (ladder_id = :ladder_id
        OR :ladder_id <> :root_id AND ladder_id = :root_id AND type = 'ladder.version'
           AND bot_id IN (SELECT bot_id FROM ladder_entry WHERE ladder_id = :ladder_id))
   AND (:after IS NULL OR id < :after)
 ORDER BY id DESC LIMIT :limit;

-- name: describe_bot_feed(bot_id)
-- All the public versions of a name have one feed.
SELECT md5(first.name_key || extract(epoch FROM first.created_at))::uuid::text AS uuid,
       bot.name AS title, '/bots/' || bot.id AS path, first.created_at AS timestamp
  FROM bot JOIN bot AS first USING (name_key)
 WHERE bot.id = :bot_id AND NOT bot.private AND NOT first.private ORDER BY first.id LIMIT 1;

-- name: list_bot_news(bot_id, limit)
WITH versions AS (
  SELECT id, created_at FROM bot
   WHERE NOT private AND name_key = (SELECT name_key FROM bot WHERE id = :bot_id)
)
SELECT id, uuid::text, type, created_at AS timestamp, news_data(news) AS data FROM news
 WHERE bot_id IN (SELECT id FROM versions) OR rival_id IN (SELECT id FROM versions)
UNION ALL
SELECT 0, md5('version ' || id || ' ' || extract(epoch FROM created_at))::uuid::text, 'bot.version',
       created_at, jsonb_build_object('bot', bot_identity(id))
  FROM versions
 ORDER BY timestamp DESC, id DESC LIMIT :limit;
