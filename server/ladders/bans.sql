-- name: find_account(name)
SELECT id FROM account WHERE name = :name;

-- name: find_version_named(label)
SELECT FROM bot WHERE name || ' ' || version = :label LIMIT 1;

-- name: add_ban(ladder_id, bot_id, name, folded_name, account_id, reason, admin_id)
INSERT INTO ban (ladder_id, bot_id, name, folded_name, account_id, reason, admin_id)
VALUES (:ladder_id, :bot_id, :name, :folded_name, :account_id, :reason, :admin_id) RETURNING id;

-- name: list_banned_entries(ban_id)
SELECT bot_id FROM banned_bot JOIN ladder_entry USING (ladder_id, bot_id) WHERE ban_id = :ban_id;

-- name: list_bans(ladder_id, id, after, limit)
SELECT id, (SELECT jsonb_build_object('bot_id', id, 'name', name, 'version', version)
              FROM bot WHERE id = bot_id) AS bot,
       name, (SELECT name FROM account WHERE id = account_id) AS account, reason,
       (SELECT name FROM account WHERE id = admin_id) AS banned_by, created_at,
       (SELECT count(*) FROM banned_bot WHERE ban_id = ban.id) AS versions
  FROM ban
 WHERE ladder_id = :ladder_id AND (:id IS NULL OR id = :id) AND (:after IS NULL OR id < :after)
 ORDER BY id DESC LIMIT :limit;

-- name: lift_ban(ladder_id, id)
DELETE FROM ban WHERE ladder_id = :ladder_id AND id = :id RETURNING id;
