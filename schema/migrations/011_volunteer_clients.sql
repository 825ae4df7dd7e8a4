-- Which RoboRumble clients a ladder believes, and which of its entries a key may retire.

ALTER TABLE ladder ADD min_client text NOT NULL DEFAULT '1.10.3';

ALTER TABLE result ADD client text; -- its Robocode release; NULL for ours, and for earlier uploads

-- Only the root's row counts. A person who enters the bot afterwards takes it over.
ALTER TABLE ladder_entry ADD entered_by_key boolean NOT NULL DEFAULT false;

-- A key made its entries in the transaction that recorded a result, and an admin who entered the
-- same bot later set shares_file.
UPDATE ladder_entry SET entered_by_key = true
 WHERE NOT shares_file
   AND (ladder_id, entered_at) IN (SELECT ladder_id, recorded_at FROM result WHERE key_id IS NOT NULL);
