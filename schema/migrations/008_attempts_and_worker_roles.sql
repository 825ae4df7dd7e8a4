-- What played each attempt and how it ended, and the database roles that workers use.

ALTER TABLE worker ADD sandbox text;

-- The first four are NULL where an attempt from before this migration left them unknown.
ALTER TABLE attempt
    ADD version text, -- Tankard's
    ADD rules_version text, -- an outside arena's is known only once the match has finished
    ADD sandbox text,
    ADD ended_at timestamptz,
    ADD outcome text NOT NULL DEFAULT 'running' CONSTRAINT attempt_outcome_known
        CHECK (outcome IN ('running', 'finished', 'returned', 'cancelled', 'failed', 'expired'));

UPDATE attempt SET outcome = CASE WHEN error IS NULL THEN 'returned'
                                  WHEN error = 'its worker stopped renewing the lease' THEN 'expired'
                                  ELSE 'failed' END;
UPDATE attempt SET outcome = state, ended_at = match.ended_at,
                   rules_version = CASE WHEN state = 'finished' THEN match.rules_version END
  FROM match
 WHERE id = match_id AND number = match.attempt AND match.started_at IS NOT NULL
   AND attempt.error IS NULL;

-- Whatever the workers do, a match has one attempt in play, and then one that counts.
CREATE UNIQUE INDEX attempt_counts_once ON attempt (match_id)
    WHERE outcome IN ('running', 'finished');

-- Many statements stop a match. One that loses an attempt has set the outcome by now.
CREATE FUNCTION end_attempt() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE attempt
       SET ended_at = now(),
           outcome = CASE NEW.state WHEN 'queued' THEN 'returned' ELSE NEW.state END,
           rules_version = CASE NEW.state WHEN 'finished' THEN NEW.rules_version
                                          ELSE rules_version END
     WHERE match_id = OLD.id AND number = OLD.attempt AND outcome = 'running';
    RETURN NULL;
END
$$;
CREATE TRIGGER match_attempt_ended AFTER UPDATE OF state ON match
    FOR EACH ROW WHEN (OLD.state = 'running' AND NEW.state <> 'running')
    EXECUTE FUNCTION end_attempt();

-- The roles that `tankard grant` has been given. See store/grants.c.
CREATE TABLE worker_role (
    name text CONSTRAINT worker_role_key PRIMARY KEY
);
