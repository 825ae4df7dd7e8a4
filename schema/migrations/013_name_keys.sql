-- No key or index follows the database's locale any more. Tankard makes a name's key, with
-- text_fold(), and indexed texts sort by their bytes, which no upgrade of the C library changes.
--
-- Names that were stored apart and now fold alike, such as Émile and émile, keep their owners and
-- their versions. The key of each but the oldest is its folded name, a line feed and a number.
--
-- SQL cannot fold case alike in every locale, so store/name_keys.c has put an object in the setting
-- tankard.folded_names, which gives the folded form of each name and of each old key.

CREATE TABLE new_key AS
SELECT name_key AS old, folded || coalesce(E'\n' || nullif(place, 1), '') AS new
  FROM (SELECT name_key, folded, row_number() OVER (PARTITION BY folded ORDER BY oldest.id) AS place
          FROM bot_name
          LEFT JOIN LATERAL (SELECT id, name FROM bot WHERE bot.name_key = bot_name.name_key
                              ORDER BY id LIMIT 1) AS oldest ON true
          JOIN jsonb_each_text(current_setting('tankard.folded_names')::jsonb)
            AS form (original, folded) ON original = coalesce(oldest.name, name_key)) AS ranked;
DELETE FROM new_key WHERE old = new;

-- One name's new key may be another's old one, so the constraints wait until all have changed.
ALTER TABLE bot DROP CONSTRAINT bot_has_name, ALTER name_key DROP EXPRESSION;
ALTER TABLE tournament_entry
    DROP CONSTRAINT tournament_entry_has_name,
    DROP CONSTRAINT tournament_entry_one_version;
ALTER TABLE bot_name DROP CONSTRAINT bot_name_key;

UPDATE bot_name SET name_key = new FROM new_key WHERE name_key = old;
UPDATE bot SET name_key = new FROM new_key WHERE name_key = old;
UPDATE tournament_entry SET name_key = new FROM new_key WHERE name_key = old;
DROP TABLE new_key;

ALTER TABLE bot_name
    ALTER name_key TYPE text COLLATE "C",
    ADD CONSTRAINT bot_name_key PRIMARY KEY (name_key);
ALTER TABLE bot
    ALTER name TYPE text COLLATE "C",
    ALTER version TYPE text COLLATE "C",
    ALTER name_key TYPE text COLLATE "C",
    ALTER name_key SET NOT NULL,
    ADD CONSTRAINT bot_has_name FOREIGN KEY (name_key) REFERENCES bot_name;
ALTER TABLE tournament_entry
    ALTER name_key TYPE text COLLATE "C",
    ADD CONSTRAINT tournament_entry_has_name FOREIGN KEY (name_key) REFERENCES bot_name,
    ADD CONSTRAINT tournament_entry_one_version UNIQUE (tournament_id, name_key);

-- That leaves match_by_state and match_by_rules, whose few words sort alike in every locale.
ALTER TABLE account ALTER name TYPE text COLLATE "C";
ALTER TABLE arena ALTER name TYPE text COLLATE "C", ALTER url TYPE text COLLATE "C";
ALTER TABLE ladder ALTER slug TYPE text COLLATE "C";
ALTER TABLE receipt ALTER key TYPE text COLLATE "C";
ALTER TABLE token ALTER name TYPE text COLLATE "C";
ALTER TABLE tournament ALTER slug TYPE text COLLATE "C";
ALTER TABLE worker ALTER name TYPE text COLLATE "C";
ALTER TABLE worker_role ALTER name TYPE text COLLATE "C";

CREATE FUNCTION folded_name(name_key text) RETURNS text LANGUAGE sql IMMUTABLE
    AS $$ SELECT split_part(name_key, E'\n', 1) $$;
-- Serves find_name_key().
CREATE INDEX bot_name_by_folded_name ON bot_name (folded_name(name_key));

-- The key of a bot that is spelled just so; or else of a name that folds alike, the account's own
-- first; or else the key that a new name gets.
CREATE FUNCTION find_name_key(spelled text, folded text, account_id bigint) RETURNS text
    LANGUAGE sql STABLE AS $$
SELECT coalesce(
    (SELECT name_key FROM bot WHERE name = spelled LIMIT 1),
    (SELECT name_key FROM bot_name WHERE folded_name(name_key) = folded
      ORDER BY owner_id = account_id DESC, name_key LIMIT 1),
    folded)
$$;
