-- name: describe_bot(reader, id, slug)
SELECT bot.name, version, coalesce(nullif(author, ''), account.name) AS author,
       to_jsonb(ARRAY(SELECT jsonb_build_object('slug', slug, 'title', title)
                        FROM ladder_entry JOIN ladder ON ladder.id = ladder_id
                       WHERE bot_id = :id AND retired_at IS NULL
                       ORDER BY (slug = :slug) IS TRUE DESC, ladder.id LIMIT 4)) AS ladders
  FROM bot JOIN account ON account.id = owner_id
 WHERE bot.id = :id AND may_see(:reader, CASE WHEN private THEN owner_id END)
   AND (:slug IS NULL OR EXISTS (SELECT FROM ladder_entry JOIN ladder ON ladder.id = ladder_id
                                  WHERE bot_id = :id AND slug = :slug));

-- name: get_ladder_title(id)
SELECT title FROM ladder WHERE id = :id;
