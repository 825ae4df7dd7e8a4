-- name: forget_old_records()
-- An answer is kept for a day.
DELETE FROM receipt WHERE (token_id, key) IN (
  SELECT token_id, key FROM receipt
   WHERE created_at < now() - interval '1 day' FOR UPDATE SKIP LOCKED);

-- name: reserve_key(token_id, key, fingerprint)
INSERT INTO receipt (token_id, key, fingerprint) VALUES (:token_id, :key, :fingerprint)
    ON CONFLICT ON CONSTRAINT receipt_key DO UPDATE SET key = :key
 RETURNING fingerprint = :fingerprint AS same, status, location, body;

-- name: fill_record(token_id, key, status, location, body)
UPDATE receipt SET status = :status, location = :location, body = :body
 WHERE token_id = :token_id AND key = :key;

-- name: add_audit(account_id, method, path, request, location)
INSERT INTO audit (account_id, method, path, request, location)
VALUES (:account_id, :method, :path, :request, :location);
