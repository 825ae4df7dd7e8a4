-- name: find_batch(reader, id)
SELECT FROM batch WHERE id = :id AND may_see(:reader, owner_id);
