"""Contests whose matches are decided by a stand-in for the workers."""

from harness.ladders import remote_bot
from harness.server import eventually

# Finishes a tournament's queued matches. A bot's score follows from the salt and the company.
FINISH_QUEUED = """
    WITH done AS (
      UPDATE match SET state = 'finished', ended_at = now(), turn_budget_ms = 0
       WHERE state = 'queued' AND tournament_id IS NOT NULL RETURNING id
    ), scored AS (
      SELECT match_id, ordinal, 1 + abs(hashtext(
               ({salt}) || ' ' || bot_id || ' ' || sum(bot_id) OVER (PARTITION BY match_id)
             )) % 100000 AS points
        FROM entrant JOIN done ON id = match_id
    ), ranked AS (
      SELECT *, rank() OVER (PARTITION BY match_id ORDER BY points DESC) AS place FROM scored)
    UPDATE entrant SET (rank, score, survival, last_survivor_bonus, bullet_damage, bullet_bonus,
                        ram_damage, ram_bonus, firsts, seconds, thirds, skipped_turns, outcome)
           = (place, points, 0, 0, 0, 0, 0, 0, (place = 1)::int, 0, 0, 0, 'ok')
      FROM ranked WHERE (entrant.match_id, entrant.ordinal) = (ranked.match_id, ranked.ordinal)"""


def play_out(session, salt="0"):
    """Until no tournament is running. `salt` is SQL, which may use the match_id."""

    def step():
        session.rows(FINISH_QUEUED.format(salt=salt))
        return not session.rows("SELECT 1 FROM tournament WHERE state = 'running'")

    eventually(step)


def entrants(api, count):
    """Clients for new accounts, each with the id of a private bot as its `bot`."""
    people = [api.author(f"person-{number}") for number in range(count)]
    for number, person in enumerate(people):
        person.name = f"person-{number}"
        person.bot = remote_bot(person, f"Bot{number}", private=True)["id"]
    return people


def start_contest(organiser, slug, people, **fields):
    """Sealed, with each person on its roster and entered. Gives its path."""
    path = f"tournaments/{slug}"
    organiser.make("tournaments", slug=slug, sealed=True, **fields)
    roster = "\n".join(["Account", *(person.name for person in people)])
    assert organiser.post(f"{path}/members", data=roster).ok
    for person in people:
        person.make(f"{path}/entries", bot=person.bot)
    organiser.make(f"{path}/start")
    return path
