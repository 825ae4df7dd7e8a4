-- name: look_up_competitor(ladder_id, root_id, name, version, code_size_limit, folded_name)
-- A key's retirement lasts an hour, since clients read the list of participants only every ten
-- minutes, and between rounds of battles.
SELECT bot.id, role <> 'admin' OR private OR kind IN ('hosted', 'remote') AS is_guarded,
       code_size >= :code_size_limit AS is_too_large, own.bot_id IS NOT NULL AS has_entered,
       own.bot_id IS NOT NULL AND own.retired_at IS NULL AS is_active,
       root.bot_id IS NOT NULL AS has_entered_root, root.entered_by_key,
       root.bot_id IS NOT NULL AND root.retired_at IS NULL AS is_active_on_root,
       (SELECT failed FROM ended_trial WHERE bot_id = bot.id) AS failed_trial,
       (own.retired_at IS NULL
        OR own.retired_by_key AND own.retired_at < now() - interval '1 hour') AND
       (root.retired_at IS NULL
        OR root.retired_by_key AND root.retired_at < now() - interval '1 hour') AS may_join
  FROM bot_name LEFT JOIN account ON account.id = holder_id
  -- Another account's private bot is no concern of a key's. A key adds bots as the first admin.
  LEFT JOIN bot ON bot.name = :name AND version = :version
               AND (NOT private OR owner_id IN (holder_id, 1))
  LEFT JOIN ladder_entry AS own ON own.ladder_id = :ladder_id AND own.bot_id = bot.id
  LEFT JOIN ladder_entry AS root ON root.ladder_id = :root_id AND root.bot_id = bot.id
 WHERE bot_name.name_key = find_name_key(:name, :folded_name, NULL)
 ORDER BY private LIMIT 1;

-- name: lock_names(one, folded_one, other, folded_other)
SELECT FROM bot_name
 WHERE name_key IN ((SELECT find_name_key(:one, :folded_one, NULL)),
                    (SELECT find_name_key(:other, :folded_other, NULL)))
 ORDER BY name_key FOR NO KEY UPDATE;
