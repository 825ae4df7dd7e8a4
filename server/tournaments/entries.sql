-- name: put_entry(tournament_id, bot_id, seed, on_trial)
-- An entry on trial falls back on the last version that was not.
INSERT INTO tournament_entry AS earlier (tournament_id, name_key, bot_id, seed, on_trial)
SELECT :tournament_id, name_key, id, :seed, :on_trial FROM bot WHERE id = :bot_id
    ON CONFLICT ON CONSTRAINT tournament_entry_one_version DO UPDATE
   SET bot_id = :bot_id, seed = coalesce(:seed, earlier.seed), on_trial = :on_trial,
       fallback_id = CASE WHEN :on_trial
                          THEN nullif(coalesce(earlier.fallback_id, earlier.bot_id), :bot_id) END;

-- name: count_entries(tournament_id)
SELECT count(*) FROM tournament_entry WHERE tournament_id = :tournament_id;

-- name: withdraw(tournament_id, bot_id)
DELETE FROM tournament_entry WHERE tournament_id = :tournament_id AND bot_id = :bot_id RETURNING id;
