-- name: find_person(tournament_id, account, email, roster_id, name)
-- By their account or address; or else as a member whom an earlier import gave no address.
SELECT account.id, account.name, member.account_id IS NOT NULL AS is_member
  FROM account LEFT JOIN member ON (tournament_id, account_id) = (:tournament_id, account.id)
 WHERE NOT erased AND account.id IN (
       SELECT id FROM account WHERE name = :account
       UNION ALL SELECT id FROM account WHERE :account = '' AND email = :email
       UNION ALL SELECT account_id FROM member
                  WHERE :account = '' AND tournament_id = :tournament_id
                    AND (roster_id = :roster_id OR :roster_id = '' AND :email = '' AND display_name = :name))
 ORDER BY (email = :email) IS TRUE DESC LIMIT 1;

-- name: add_person(stem, display_name, email, sponsor_id)
INSERT INTO account (name, role, display_name, email, sponsor_id)
SELECT wanted, 'author', nullif(:display_name, ''), nullif(:email, ''), :sponsor_id
  FROM generate_series(1, 10000) AS number,
       LATERAL (SELECT :stem || CASE WHEN number > 1 THEN '-' || number ELSE '' END AS wanted) AS named
 WHERE NOT EXISTS (SELECT FROM account WHERE name = wanted) LIMIT 1
    ON CONFLICT DO NOTHING RETURNING id, name;

-- name: put_member(tournament_id, account_id, display_name, roster_id)
-- Gives the number of the others.
WITH put AS (
  INSERT INTO member VALUES (:tournament_id, :account_id, nullif(:display_name, ''), nullif(:roster_id, ''))
      ON CONFLICT ON CONSTRAINT member_key DO UPDATE
     SET display_name = coalesce(excluded.display_name, member.display_name),
         roster_id = coalesce(excluded.roster_id, member.roster_id)
)
SELECT count(*) FROM member WHERE tournament_id = :tournament_id AND account_id <> :account_id;

-- name: list_members(tournament_id, organiser_id)
-- A link is as good as a password. So it is only for an account that this organiser's roster made,
-- and only until that account has a password, and so a life of its own.
SELECT id AS account_id, name AS account, coalesce(member.display_name, account.display_name) AS display_name,
       CASE WHEN sponsor_id = :organiser_id THEN email END AS email, roster_id,
       (sponsor_id = :organiser_id AND role = 'author' AND password_hash IS NULL AND NOT disabled) IS TRUE
       AS needs_link
  FROM member JOIN account ON id = account_id WHERE tournament_id = :tournament_id ORDER BY id;

-- name: forget_links(account_id)
DELETE FROM token WHERE account_id = :account_id AND kind = 'link';

-- name: remove_member(tournament_id, account_id)
DELETE FROM member WHERE tournament_id = :tournament_id AND account_id = :account_id
RETURNING account_id;

-- name: find_tournament_to_join(slug)
SELECT id FROM tournament WHERE slug = :slug;
