-- name: add_results(root_id, revision, rows, match_id, key_id, uploader, fought_at, client, cpu_ms)
-- A result that is here already adds nothing, and returns no row.
WITH added AS (
  INSERT INTO result (ladder_id, low_id, high_id, low_score, high_score, low_firsts, high_firsts,
                      lead, match_id, key_id, uploader, fought_at, client, cpu_ms)
  SELECT :root_id, low_id, high_id, low_score, high_score, low_firsts, high_firsts, lead,
         :match_id, :key_id, :uploader, coalesce(:fought_at, clock_timestamp()), :client, :cpu_ms
    FROM jsonb_populate_recordset(NULL::result, :rows) ON CONFLICT DO NOTHING RETURNING *
)
INSERT INTO pairing AS old
SELECT :root_id, low_id, high_id, :revision, 1, lead, lead::bigint * lead, low_firsts, high_firsts,
       recorded_at, 0, cpu_ms
  FROM added
    ON CONFLICT ON CONSTRAINT pairing_key DO UPDATE
   SET revision = :revision, battles = old.battles + 1, lead = old.lead + excluded.lead,
       lead_squares = old.lead_squares + excluded.lead_squares,
       low_firsts = old.low_firsts + excluded.low_firsts,
       high_firsts = old.high_firsts + excluded.high_firsts,
       latest_at = greatest(old.latest_at, excluded.latest_at),
       cpu_ms = least(old.cpu_ms, excluded.cpu_ms)
RETURNING low_id;

-- name: revise_ladder_of_match(match_id)
UPDATE ladder SET revision = revision + 1 FROM match
 WHERE match.id = :match_id AND ladder.id = ladder_id
RETURNING ladder.id, revision, to_jsonb(focus_ids) AS focus_ids,
          to_jsonb(ARRAY(SELECT bot_id FROM entrant WHERE match_id = match.id ORDER BY ordinal))
          AS bot_ids;

-- name: forget_pairings(root_id, revision)
WITH marked AS (UPDATE ladder SET rebuilt_revision = :revision WHERE id = :root_id)
DELETE FROM pairing WHERE ladder_id = :root_id;

-- name: sum_pairings(root_id, revision, voiding_id, pairs)
-- A pairing whose results are all void stays, with no battles, so that copies learn of it.
WITH pair (low_id, high_id) AS (
  SELECT low_id, high_id FROM voided_result JOIN result ON id = result_id
   WHERE voiding_id = :voiding_id AND ladder_id = :root_id
  UNION
  SELECT * FROM jsonb_to_recordset(:pairs) AS listed (low_id bigint, high_id bigint)
), chosen AS (
  SELECT * FROM result WHERE ladder_id = :root_id AND :voiding_id IS NULL AND :pairs = '[]'
  UNION ALL
  SELECT own.* FROM pair, LATERAL (
         SELECT * FROM result
          WHERE (ladder_id, low_id, high_id) = (:root_id, pair.low_id, pair.high_id) OFFSET 0) AS own
)
INSERT INTO pairing
SELECT :root_id, low_id, high_id, :revision, sum(counts * battles), sum(counts * battles * lead),
       sum(counts * (scatter + battles::bigint * lead * lead)), sum(counts * low_firsts),
       sum(counts * high_firsts),
       max(CASE WHEN imported THEN fought_at ELSE recorded_at END) FILTER (WHERE voids = 0),
       sum(counts * imported::integer * battles), min(cpu_ms) FILTER (WHERE voids = 0)
  FROM chosen, LATERAL (SELECT (voids = 0)::integer::bigint AS counts) AS weight
 GROUP BY low_id, high_id
    ON CONFLICT ON CONSTRAINT pairing_key DO UPDATE
   SET (revision, battles, lead, lead_squares, low_firsts, high_firsts, latest_at, imported_battles,
        cpu_ms)
     = (:revision, excluded.battles, excluded.lead, excluded.lead_squares, excluded.low_firsts,
        excluded.high_firsts, excluded.latest_at, excluded.imported_battles, excluded.cpu_ms);

-- name: list_results(root_id, ladder_id, bot_id, rival_id, key_id, after, limit, lead_per_point)
SELECT page.id, bot.id AS bot_id, bot.name, bot.version, side.score, side.firsts,
       rival.id AS rival_id, rival.name AS rival_name, rival.version AS rival_version,
       rival_score, rival_firsts, (50 + side.lead::numeric / :lead_per_point)::float8 AS share,
       voids > 0 AS void, match_id, key_id, uploader, client, imported, battles,
       CASE WHEN imported THEN fought_at ELSE recorded_at END AS recorded_at
  FROM (SELECT * FROM result WHERE ladder_id = :root_id AND (:key_id IS NULL OR key_id = :key_id)
           AND (:bot_id IS NULL OR :bot_id = low_id OR :bot_id = high_id)
           AND (:rival_id IS NULL OR :rival_id = low_id OR :rival_id = high_id)
           AND (:root_id = :ladder_id OR 2 = (SELECT count(*) FROM ladder_entry
                                 WHERE ladder_id = :ladder_id AND bot_id IN (low_id, high_id)))
           AND (:after IS NULL OR id < :after) ORDER BY id DESC LIMIT :limit) AS page
  JOIN LATERAL (VALUES
       (low_id, high_id, low_score, high_score, low_firsts, high_firsts, lead),
       (high_id, low_id, high_score, low_score, high_firsts, low_firsts, -lead)
       ) AS side (bot_id, rival_id, score, rival_score, firsts, rival_firsts, lead)
       ON side.bot_id = coalesce(:bot_id, low_id)
  JOIN bot ON bot.id = side.bot_id JOIN bot AS rival ON rival.id = side.rival_id
 ORDER BY page.id DESC;
