-- Which runtimes each hosted bot needs, and which of them each worker has.

ALTER TABLE bot ADD runtimes text[] NOT NULL DEFAULT '{}';
ALTER TABLE build ADD runtimes text[] NOT NULL DEFAULT '{}'; -- none for a classic robot

-- A zip lists its files' names as they are, and each such bot has one program beside a description.
UPDATE bot SET runtimes = CASE WHEN position('.py'::bytea IN content) > 0
                                AND position('.java'::bytea IN content) = 0
                                AND position('.class'::bytea IN content) = 0
                                AND position('.jar'::bytea IN content) = 0 THEN '{python}'
                               WHEN position('.py'::bytea IN content) = 0 THEN '{java}'
                               ELSE '{}' END::text[]
  FROM upload WHERE upload.sha256 = bot.sha256 AND kind = 'hosted';

-- By name: {"api_version": ..., "packages": {NAME: VERSION}}.
ALTER TABLE worker ADD runtimes jsonb NOT NULL DEFAULT '{}';

CREATE OR REPLACE VIEW live_worker AS
SELECT name, version, sandbox, slots, started_at, seen_at, runtimes
  FROM worker WHERE seen_at > now() - interval '1 minute';

-- When some worker last had just these runtimes. It outlasts a worker that is being restarted.
CREATE TABLE runtime_set (
    names   text[] COLLATE "C" CONSTRAINT runtime_set_key PRIMARY KEY,
    seen_at timestamptz NOT NULL DEFAULT now()
);
