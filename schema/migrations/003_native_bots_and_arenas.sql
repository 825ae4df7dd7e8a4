-- Bots written for Tank Royale, hosted or remote, and outside servers to play on.

ALTER TABLE bot
    DROP CONSTRAINT bot_kind_known,
    ADD CONSTRAINT bot_kind_known CHECK (kind IN ('classic', 'hosted', 'remote')),
    ALTER sha256 DROP NOT NULL,
    ALTER code_size DROP NOT NULL,
    ADD secret_sha256 bytea CONSTRAINT bot_secret_unique UNIQUE,
    ADD online_until timestamptz, -- pushed on by the server that holds its connection
    ADD CONSTRAINT bot_uploaded_unless_remote CHECK ((kind = 'remote') = (sha256 IS NULL)),
    ADD CONSTRAINT bot_secret_if_remote CHECK ((kind = 'remote') = (secret_sha256 IS NOT NULL)),
    ADD CONSTRAINT bot_measured_if_classic CHECK ((kind = 'classic') = (code_size IS NOT NULL));
-- Serves the search for matches that wait for remote bots.
CREATE INDEX bot_remote ON bot (id) WHERE kind = 'remote';

-- The secrets are kept as they are, because we must present them.
CREATE TABLE arena (
    id                bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT arena_key PRIMARY KEY,
    name              text NOT NULL CONSTRAINT arena_name_unique UNIQUE,
    url               text NOT NULL CONSTRAINT arena_url_unique UNIQUE,
    bot_secret        text,
    controller_secret text,
    created_at        timestamptz NOT NULL DEFAULT now()
);

ALTER TABLE match ADD arena_id bigint CONSTRAINT match_has_arena REFERENCES arena;
-- A second game would replace the first. This also serves claiming.
CREATE UNIQUE INDEX match_one_per_arena ON match (arena_id) WHERE state = 'running';
