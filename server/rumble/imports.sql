-- name: list_newcomers(ladder_id, root_id, rows)
-- Those that the ladder lacks, and those that are banned, in the order in which names are locked.
SELECT DISTINCT listed.name COLLATE "C", listed.version, bot.id,
       kind IN ('hosted', 'remote') AS is_native,
       EXISTS (SELECT FROM ladder_entry WHERE ladder_id = :root_id AND bot_id = bot.id
                                          AND retired_at IS NULL) AS is_active_on_root
  FROM jsonb_to_recordset(:rows) AS listed (name text, version text)
  LEFT JOIN bot ON (bot.name, bot.version) = (listed.name, listed.version) AND NOT private
 WHERE NOT EXISTS (SELECT FROM ladder_entry WHERE ladder_id = :ladder_id AND bot_id = bot.id OFFSET 0)
    OR bot.id IN (SELECT bot_id FROM banned_bot WHERE ladder_id = :root_id)
 ORDER BY 1, 2;

-- name: find_retiring_cause(root_id, bot_id, minds_any_version)
-- The bot has retired from the root; or another version is active, and an author's if that matters.
SELECT FROM bot AS own JOIN bot AS other USING (name_key)
  JOIN ladder_entry ON ladder_id = :root_id AND bot_id = other.id
  JOIN account ON account.id = other.owner_id
 WHERE own.id = :bot_id
   AND CASE WHEN other.id = own.id THEN retired_at IS NOT NULL
            ELSE retired_at IS NULL AND (:minds_any_version OR role <> 'admin') END;

-- name: review_rankings(ladder_id, root_id, rows)
-- A bot's details are wanted unless they were imported when it had the same battles.
SELECT coalesce(jsonb_agg(bot.id), '[]') AS bot_ids,
       coalesce(jsonb_agg(rtrim(bot.name || ' ' || bot.version) ORDER BY bot.id) FILTER (
                WHERE listed.battles > 0 AND (imported_bot.battles, imported_bot.latest_at)
                                             IS DISTINCT FROM (listed.battles, listed.latest_at)),
                '[]') AS wanted
  FROM jsonb_to_recordset(:rows)
       AS listed (name text, version text, battles bigint, latest_at timestamptz)
  JOIN bot USING (name, version) JOIN ladder_entry ON bot_id = bot.id
  LEFT JOIN imported_bot USING (ladder_id, bot_id)
 WHERE ladder_id = :ladder_id
   AND bot.id NOT IN (SELECT bot_id FROM banned_bot WHERE ladder_id = :root_id);

-- name: find_subject(ladder_id, root_id, name, version)
SELECT id FROM bot JOIN ladder_entry ON bot_id = id
 WHERE ladder_id = :ladder_id AND (name, version) = (:name, :version)
   AND id NOT IN (SELECT bot_id FROM banned_bot WHERE ladder_id = :root_id);

-- name: note_imported_bot(ladder_id, bot_id, battles, latest_at)
INSERT INTO imported_bot VALUES (:ladder_id, :bot_id, :battles, coalesce(:latest_at, 'epoch'))
    ON CONFLICT ON CONSTRAINT imported_bot_key
    DO UPDATE SET battles = :battles, latest_at = excluded.latest_at;

-- name: drop_voided_imports(root_id, bot_id, rows)
-- After an import has been voided, a new one takes its place. What was voided for any other cause
-- stays void.
DELETE FROM result WHERE id = ANY (ARRAY(
  SELECT old.id
    FROM jsonb_to_recordset(:rows) AS listed (name text, version text, battles bigint)
    JOIN bot USING (name, version),
         LATERAL (SELECT id FROM result
                   WHERE imported AND voids > 0 AND ladder_id = :root_id
                     AND (low_id, high_id) = (least(bot.id, :bot_id), greatest(bot.id, :bot_id))
                  OFFSET 0) AS old
   WHERE EXISTS (SELECT FROM voiding WHERE undone_at IS NULL AND criteria ? 'imported')
     AND battles > 0 AND bot.id NOT IN (SELECT bot_id FROM banned_bot WHERE ladder_id = :root_id)
     AND NOT EXISTS (SELECT FROM voided_result JOIN voiding ON voiding.id = voiding_id
                      WHERE result_id = old.id AND undone_at IS NULL
                        AND (NOT criteria ? 'imported' OR criteria ? 'bot') OFFSET 0)));

-- name: put_imported_pairings(root_id, bot_id, rows)
-- Both sides list a pairing. The one with more battles counts; and with as many, each side gives
-- its own survival. Returns the pairs that have changed.
INSERT INTO result AS old (ladder_id, low_id, high_id, imported, battles, lead, scatter, low_firsts,
                           high_firsts, fought_at)
SELECT :root_id, least(bot.id, :bot_id), greatest(bot.id, :bot_id), true, battles,
       sign(bot.id - :bot_id) * lead, scatter,
       CASE WHEN :bot_id < bot.id THEN firsts ELSE rival_firsts END,
       CASE WHEN :bot_id < bot.id THEN rival_firsts ELSE firsts END, latest_at
  FROM jsonb_to_recordset(:rows) AS listed (name text, version text, battles integer, lead integer,
       scatter bigint, firsts integer, rival_firsts integer, latest_at timestamptz)
  JOIN bot USING (name, version)
 WHERE battles > 0 AND bot.id <> :bot_id
   AND EXISTS (SELECT FROM ladder_entry WHERE ladder_id = :root_id AND bot_id = bot.id OFFSET 0)
   AND bot.id NOT IN (SELECT bot_id FROM banned_bot WHERE ladder_id = :root_id)
    ON CONFLICT (ladder_id, low_id, high_id) WHERE imported DO UPDATE
   SET (battles, lead, scatter, fought_at)
     = (excluded.battles, excluded.lead, excluded.scatter, excluded.fought_at),
       low_firsts = CASE WHEN old.low_id = :bot_id OR excluded.battles > old.battles
                         THEN excluded.low_firsts ELSE old.low_firsts END,
       high_firsts = CASE WHEN old.high_id = :bot_id OR excluded.battles > old.battles
                          THEN excluded.high_firsts ELSE old.high_firsts END
 WHERE excluded.battles > old.battles
    OR excluded.battles = old.battles
       AND CASE WHEN old.low_id = :bot_id THEN excluded.low_firsts <> old.low_firsts
                ELSE excluded.high_firsts <> old.high_firsts END
RETURNING low_id, high_id;
