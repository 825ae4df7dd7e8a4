-- name: replace_secret(id, sha256)
UPDATE bot SET secret_sha256 = :sha256 WHERE id = :id;
