-- name: lock_name(name, folded_name, account_id)
-- Unlike DO NOTHING, the idle update returns the row, and locks it.
INSERT INTO bot_name (name_key) VALUES (find_name_key(:name, :folded_name, :account_id))
    ON CONFLICT (name_key) DO UPDATE SET holder_id = bot_name.holder_id
 RETURNING name_key, holder_id;

-- name: read_last_privacy(name_key, account_id, holder_id)
-- An admin with no version of their own follows the holder's, but publishes no file or log by it.
-- A named bot's privacy was nobody's choice, so it is not handed on.
SELECT private, public_file AND owner_id = :account_id AS public_file,
       public_logs AND owner_id = :account_id AS public_logs
  FROM bot WHERE name_key = :name_key AND owner_id IN (:account_id, :holder_id) AND kind <> 'named'
 ORDER BY owner_id = :account_id DESC, id DESC LIMIT 1;

-- name: find_next_version(name_key, account_id, may_publish, first)
-- One more than any version begins with, so after 1.4 comes 2.
SELECT coalesce((max(substring(version FROM '^[0-9]{1,60}')::numeric) + 1)::text, :first) AS version
  FROM bot WHERE name_key = :name_key AND (owner_id = :account_id OR :may_publish AND NOT private);

-- name: find_version(name, version, account_id, is_public, may_fill)
-- A bot that the new one would clash with; or else one that is known only by name, and awaits a jar.
SELECT id, kind = 'named' AND :may_fill AS awaits_jar FROM bot
 WHERE name = :name AND version = :version
   AND (owner_id = :account_id OR NOT private AND (:is_public OR kind = 'named' AND :may_fill))
 ORDER BY awaits_jar LIMIT 1;

-- name: find_same(reader, account_id, name, version, fingerprint, jar_sha256, sent_sha256)
SELECT id FROM bot
 WHERE name = :name AND :version IN ('', version)
   AND (fingerprint = :fingerprint OR sha256 IN (:jar_sha256, :sent_sha256))
   AND may_see(:reader, CASE WHEN private THEN owner_id END)
 ORDER BY owner_id = :account_id DESC, private, id DESC LIMIT 1;

-- name: read_unprinted(account_id, name, version)
-- What was stored before schema 15 has no fingerprint.
SELECT id, content FROM bot JOIN upload USING (sha256)
 WHERE name = :name AND version = :version AND owner_id = :account_id AND fingerprint IS NULL;

-- name: keep_upload(sha256, content)
INSERT INTO upload (sha256, content) VALUES (:sha256, :content) ON CONFLICT DO NOTHING;

-- name: insert_bot(row, sha256, fingerprint)
INSERT INTO bot (name, version, name_key, owner_id, kind, team, members, private, public_file,
                 public_logs, author, description, webpage, code_size, runtimes, sha256,
                 fingerprint)
SELECT name, version, name_key, owner_id, kind, team, members, private, public_file,
       public_logs, author, description, webpage, code_size, runtimes, :sha256, :fingerprint
  FROM jsonb_populate_record(NULL::bot, :row)
RETURNING id;

-- name: fill_named_bot(row, sha256, fingerprint, id)
UPDATE bot SET (owner_id, kind, team, members, author, description, webpage, code_size) = (
         SELECT owner_id, kind, team, members, author, description, webpage, code_size
           FROM jsonb_populate_record(NULL::bot, :row)),
       sha256 = :sha256, fingerprint = :fingerprint
 WHERE id = :id
RETURNING id;

-- name: insert_fileless_bot(row, secret_sha256)
INSERT INTO bot (name, version, name_key, owner_id, kind, team, members, private, public_file,
                 public_logs, author, description, webpage, secret_sha256)
SELECT name, version, name_key, owner_id, kind, team, members, private, public_file,
       public_logs, '', '', '', CASE kind WHEN 'remote' THEN :secret_sha256 END
  FROM jsonb_populate_record(NULL::bot, :row)
RETURNING id;
