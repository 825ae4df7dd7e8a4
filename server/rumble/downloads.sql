-- name: is_file_shared(ladder_id, bot_id)
-- The bot is active there, and its owner has agreed or has published the file.
SELECT FROM ladder_entry JOIN bot ON bot.id = bot_id JOIN ladder ON ladder.id = ladder_id
 WHERE ladder_id = :ladder_id AND bot_id = :bot_id AND retired_at IS NULL
   AND (shares_file AND shares_files OR public_file);
