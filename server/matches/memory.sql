-- name: read_memories(match_id)
SELECT ordinal, content FROM match JOIN entrant ON match_id = match.id JOIN memory USING (bot_id)
 WHERE match.id = :match_id
   AND (memory.ladder_id = match.ladder_id OR memory.batch_id = match.batch_id);

-- name: lock_memory(match_id, ordinal)
-- Gives no row if the owner has cleared it since the match began, or if its ladder is gone.
INSERT INTO memory AS old (bot_id, ladder_id, batch_id)
SELECT bot_id, ladder_id, batch_id FROM match JOIN entrant ON match_id = id
 WHERE id = :match_id AND ordinal = :ordinal AND num_nonnulls(ladder_id, batch_id) = 1
    ON CONFLICT (bot_id, coalesce(ladder_id, 0), coalesce(batch_id, 0))
    DO UPDATE SET saved_at = now()
 WHERE old.cleared_at < (SELECT started_at FROM match WHERE id = :match_id)
RETURNING id, content;

-- name: store_memory(id, content)
UPDATE memory SET content = nullif(:content, '') WHERE id = :id;

-- name: list_memories(reader, bot_id, id, after, limit)
SELECT memory.id, slug AS ladder, batch_id, octet_length(content) AS size, saved_at
  FROM memory LEFT JOIN ladder ON ladder.id = ladder_id LEFT JOIN batch ON batch.id = batch_id
 WHERE bot_id = :bot_id AND content IS NOT NULL AND may_see(:reader, batch.owner_id)
   AND (:id IS NULL OR memory.id = :id) AND memory.id > :after
 ORDER BY memory.id LIMIT :limit;

-- name: read_memory(id)
SELECT content FROM memory WHERE id = :id;

-- name: clear_memory(id)
UPDATE memory SET content = NULL, cleared_at = clock_timestamp() WHERE id = :id;
