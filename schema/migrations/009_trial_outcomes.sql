-- A trial also fails a bot that played to the end, but was disabled by its own exception or never acted.

ALTER TABLE trial DROP CONSTRAINT trial_outcome_known,
    ADD CONSTRAINT trial_outcome_known
        CHECK (outcome IN ('ok', 'never_acted', 'threw', 'crashed', 'stalled', 'violated'));
