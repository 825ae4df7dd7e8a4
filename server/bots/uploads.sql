-- name: claim_name(name, folded_name, account_id)
-- Unlike DO NOTHING, the idle update returns the row, and locks it.
INSERT INTO bot_name VALUES (find_name_key(:name, :folded_name, :account_id), :account_id)
    ON CONFLICT (name_key) DO UPDATE SET owner_id = bot_name.owner_id
 RETURNING name_key, owner_id;

-- name: read_last_privacy(name_key)
SELECT private, public_file, public_logs FROM bot
 WHERE name_key = :name_key AND kind <> 'named' ORDER BY id DESC LIMIT 1;

-- name: find_twin(name, version, sha256, is_classic)
SELECT id, sha256 = :sha256 AS same FROM bot WHERE name = :name AND version = :version
   AND NOT (kind = 'named' AND :is_classic);

-- name: insert_bot(name, version, team, members, author, description, webpage, code_size, sha256, content, kind, private, public_file, public_logs, name_key)
-- The conflict is with a bot that was known only by name, which takes the jar and keeps its id.
WITH kept AS (
  INSERT INTO upload (sha256, content) VALUES (:sha256, :content) ON CONFLICT DO NOTHING
)
INSERT INTO bot (name, version, kind, team, members, author, description, webpage, code_size,
                 sha256, private, public_file, public_logs, name_key)
VALUES (:name, :version, :kind, :team, :members, :author, :description, :webpage,
        CASE :kind WHEN 'classic' THEN :code_size END, :sha256, :private, :public_file,
        :public_logs, :name_key)
    ON CONFLICT ON CONSTRAINT bot_name_and_version_unique DO UPDATE
   SET (kind, team, members, author, description, webpage, code_size, sha256)
     = (:kind, :team, :members, :author, :description, :webpage, :code_size, :sha256)
RETURNING id;

-- name: insert_fileless_bot(name, version, kind, team, members, secret_sha256, private, public_file, public_logs, name_key)
INSERT INTO bot (name, version, kind, team, members, author, description, webpage, secret_sha256,
                 private, public_file, public_logs, name_key)
VALUES (:name, :version, :kind, :team, :members, '', '', '',
        CASE :kind WHEN 'remote' THEN :secret_sha256 END, :private, :public_file, :public_logs,
        :name_key)
    ON CONFLICT ON CONSTRAINT bot_name_and_version_unique DO NOTHING
 RETURNING id;

-- name: replace_secret(id, sha256)
UPDATE bot SET secret_sha256 = :sha256 WHERE id = :id;
