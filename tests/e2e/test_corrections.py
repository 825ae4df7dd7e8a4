"""Putting a contest right: after any corrections, it stands as a fresh one with those would."""

import random

import pytest
from harness.contests import entrants, play_out, start_contest
from harness.ladders import remote_bot
from harness.locks import Session
from harness.marks import lengthy
from harness.server import Server, detail_of

FORMATS = [
    {"format": "single-elimination"},
    {"format": "double-elimination", "reveal": "by-hand"},
    {"format": "round-robin", "playoff": 3},
    {"format": "melee", "entrants": 3, "heats": 2},
]
STEPS = 8


@pytest.fixture(scope="module")
def school(server):
    server.sql("CREATE DATABASE corrections")
    database = server.database("corrections")
    with Server(None, "--database", database, "--workers", 0) as own, Session(database) as session:
        yield own.api.author("teacher", role="organiser"), entrants(own.api, 7), session


def outcome(teacher, path):
    bouts = teacher.items(f"{path}/bouts")
    return [bout | {"match_ids": len(bout["match_ids"])} for bout in bouts], teacher.items(
        f"{path}/standings"
    )


def random_correction(chance, bouts, people):
    bout = chance.choice([bout for bout in bouts if bout["state"] == "decided"])
    return chance.choice(
        [
            {"kind": "disqualify", "bot_id": chance.choice(people).bot},
            {"kind": "void", "bout": bout["bout"]},
            {"kind": "replay", "bout": bout["bout"]},
            {
                "kind": "award",
                "bout": bout["bout"],
                "bot_id": chance.choice(bout["sides"])["bot"]["bot_id"],
            },
        ]
    )


def rebuild(school, slug, fields):
    """A fresh contest, which has the standing corrections from its start, and plays it all anew."""
    teacher, people, session = school
    path = start_contest(teacher, f"{slug}-rebuilt", people[:6], **fields)
    session.rows(
        f"""INSERT INTO correction (tournament_id, kind, entry_id, bout, meeting)
            SELECT new.id, kind, twin.id, bout, meeting
              FROM correction JOIN tournament AS old ON old.id = tournament_id
              JOIN tournament AS new ON new.slug = '{slug}-rebuilt'
              LEFT JOIN tournament_entry AS entry ON entry.id = entry_id
              LEFT JOIN tournament_entry AS twin
                     ON (twin.tournament_id, twin.bot_id) = (new.id, entry.bot_id)
             WHERE old.slug = '{slug}' AND undone_at IS NULL ORDER BY correction.id"""
    )
    play_out(session)
    return outcome(teacher, path)


@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(n, marks=lengthy) for n in range(4, 24))]
)
def test_after_any_corrections_the_standings_equal_a_rebuild(school, seed):
    teacher, people, session = school
    chance, slug, fields = random.Random(seed), f"cup-{seed}", FORMATS[seed % len(FORMATS)]
    path = start_contest(teacher, slug, people[:6], **fields)
    play_out(session)
    first, standing, changes = outcome(teacher, path), [], 0
    for _ in range(STEPS):
        if standing and chance.random() < 0.25:
            teacher.make(f"{path}/corrections/{standing.pop(chance.randrange(len(standing)))}/undo")
        else:
            correction = random_correction(chance, teacher.items(f"{path}/bouts"), people[:6])
            made = teacher.post(f"{path}/corrections", json=correction)
            assert made.status_code in (201, 409), made.text
            standing += [made.json()["id"]] if made.ok else []
        play_out(session)
        changes += outcome(teacher, path) != first
    assert changes > 0
    assert outcome(teacher, path) == rebuild(school, slug, fields)

    chance.shuffle(standing)
    for correction in standing:
        teacher.make(f"{path}/corrections/{correction}/undo")
    play_out(session)
    assert outcome(teacher, path) == first


def test_a_replay_counts_in_place_of_the_first_match_until_it_is_undone(school):
    teacher, people, session = school
    path = start_contest(teacher, "replayed", people[:2])
    play_out(session, "match_id")
    (first,) = teacher.items(f"{path}/bouts")
    made = teacher.make(f"{path}/corrections", kind="replay", bout=1, reason="a power cut")
    (cancelled,) = teacher.items(f"{path}/bouts")[0]["match_ids"]
    assert teacher.read(path)["winner"] is None
    session.rows(f"UPDATE match SET state = 'cancelled', ended_at = now() WHERE id = {cancelled}")
    play_out(session, "match_id")
    (second,) = teacher.items(f"{path}/bouts")
    assert second["match_ids"] == [cancelled + 1]
    assert second["sides"] != first["sides"]
    assert teacher.make(f"{path}/corrections/{made['id']}/undo")["undone_at"]
    assert teacher.items(f"{path}/bouts") == [first]
    assert teacher.read(path)["winner"]["bot_id"] == first["winner_id"]


def test_a_reference_bot_that_is_added_after_the_end_gets_its_grades(school):
    teacher, people, session = school
    path = start_contest(teacher, "graded", people[:2])
    play_out(session)
    first = outcome(teacher, path)
    assert teacher.patch(path, reference_bots=[remote_bot(teacher, "Measure")["id"]]).ok
    play_out(session)
    assert all(row["references"][0]["share"] for row in teacher.items(f"{path}/grades"))
    assert outcome(teacher, path) == first


def test_a_late_hand_in_after_the_end(school):
    teacher, people, session = school
    path = start_contest(teacher, "late", people[:3], format="round-robin", entries_per_account=1)
    play_out(session)
    first = outcome(teacher, path)
    newcomer, reviser = people[6], people[0]
    revised = remote_bot(reviser, "Revised", private=True)["id"]
    assert "pinned" in detail_of(reviser.post(f"{path}/entries", json={"bot": revised}), 409)
    permits = []
    for person, bot in ((newcomer, newcomer.bot), (reviser, revised)):
        permits.append(teacher.make(f"{path}/corrections", kind="late", account=person.name))
        assert person.read(path)["may_hand_in_late"]
        person.make(f"{path}/entries", bot=bot)
        assert person.post(f"{path}/entries", json={"bot": bot}).status_code == 409
    play_out(session)
    table = teacher.items(f"{path}/standings")
    assert {row["bot_id"] for row in table} == {revised, people[1].bot, people[2].bot, newcomer.bot}
    assert {row["wins"] + row["losses"] for row in table} == {3}
    for permit in permits:
        teacher.make(f"{path}/corrections/{permit['id']}/undo")
    assert outcome(teacher, path) == first
