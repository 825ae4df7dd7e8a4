"""A contest from one term to the next: rehearsal, copies, deletion, and erasing an account."""

import io
import zipfile

from harness.contests import entrants, play_out, start_contest
from harness.ladders import remote_bot
from harness.locks import Session
from harness.marks import lengthy
from harness.server import Client, Server, detail_of, eventually
from harness.sources import robot


def test_a_rehearsal_is_private_and_a_copy_has_the_settings(idle_server, database):
    api = idle_server.api
    teacher, (pupil,) = api.author("teacher", role="organiser"), entrants(api, 1)
    references = [remote_bot(teacher, name, private=True)["id"] for name in ("Easy", "Hard")]
    settings = {"format": "melee", "heats": 2, "sealed": True, "entries_per_account": 1}
    settings |= {"reveal": "by-hand", "rounds": 3, "reference_bots": references}
    spring = teacher.make("tournaments", slug="spring", **settings)
    pupil.make("tournaments/spring/entries", bot=pupil.bot)
    rehearsal = f"tournaments/{teacher.make('tournaments/spring/rehearsals')['slug']}"
    with Session(database) as session:
        play_out(session)
    teacher.make(f"{rehearsal}/reveal", all=True)
    assert len(teacher.items(f"{rehearsal}/standings")) == 3
    assert pupil.get(rehearsal).status_code == 404
    assert pupil.items("matches") == []
    assert teacher.read("tournaments/spring")["state"] == "entering"

    autumn = teacher.make("tournaments", slug="autumn", copy_of="spring")
    assert autumn | {"slug": "spring", "created_at": spring["created_at"]} == spring
    assert teacher.delete(rehearsal).ok
    assert teacher.delete("tournaments/spring").ok
    assert [each["slug"] for each in api.items("tournaments")] == ["autumn"]
    assert api.items("matches") == []
    assert pupil.get(f"bots/{pupil.bot}").ok


@lengthy
def test_a_round_robin_of_256_takes_no_more(idle_server, database):
    api = idle_server.api
    api.make("tournaments", slug="big", format="round-robin", playoff=8)
    bots = [remote_bot(api, f"Bot{number}")["id"] for number in range(257)]
    with Session(database) as session:
        session.rows(
            "INSERT INTO tournament_entry (tournament_id, bot_id) SELECT 1, generate_series(1, 256)"
        )
    assert "256" in detail_of(api.post("tournaments/big/entries", json={"bot": bots[-1]}), 409)
    api.make("tournaments/big/start")
    assert len(api.items("matches", state="queued")) == 128
    assert len(api.items("tournaments/big/standings")) == 256


def test_a_ladder_that_seeds_an_open_tournament_stays(idle_server):
    api = idle_server.api
    api.make("ladders", slug="seeds", paused=True)
    api.make("tournaments", slug="cup", ladder="seeds")
    assert "cup" in detail_of(api.delete("ladders/seeds"), 409)
    assert api.make("tournaments/cup/cancel", reason="Snow.")["cancel_reason"] == "Snow."
    assert api.delete("ladders/seeds").ok


def test_erasing_an_account_leaves_no_trace_and_the_results_whole(server, database, database_name):
    with Server(None, "--database", database, "--workers", 2) as own:
        api = own.api
        teacher, people = (
            api.author("teacher", role="organiser"),
            [api.author(n) for n in ("zelda", "yuri")],
        )
        assert api.patch("accounts/zelda", display_name="Zelda Z", email="zelda@example.org").ok
        for person, name in zip(people, ("zelda", "yuri"), strict=True):
            source = robot(f"{name}.Tank", f'out.println("{name} was here");')
            person.name, person.bot = name, person.upload(source, private=True, wait=240)["id"]
        path = start_contest(teacher, "cup", people, rounds=1)
        assert "wait until" in detail_of(api.delete("accounts/zelda"), 409)
        eventually(lambda: teacher.read(path)["state"] == "finished")
        with zipfile.ZipFile(io.BytesIO(teacher.get(f"{path}/sources.zip").content)) as sources:
            assert b"zelda was here" in sources.read("zelda/bot-1/zelda/Tank.java")
        before = teacher.items(f"{path}/standings")

        assert api.delete("accounts/zelda").status_code == 204
        assert people[0].get("bots").status_code == 401
        after = Client(api.url, None).items(f"{path}/standings")
        figures = ("bot_id", "place", "wins", "share")
        assert [[r[k] for k in figures] for r in after] == [[r[k] for k in figures] for r in before]
        (match,) = teacher.items(f"{path}/bouts")[0]["match_ids"]
        assert "yuri was here" in people[1].log({"id": match}, seat=1)
        for part in ("", "/rounds/1/frames?to=2", "/rounds/1/timeline", "/rounds/1/frames/1.svg"):
            answer = api.get(f"matches/{match}{part}")
            assert (answer.ok, "zelda" in answer.text.lower()) == (True, False), part
    tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    for table in server.sql(tables, database_name).split():
        assert "zelda" not in server.sql(f"TABLE {table}", database_name).lower(), table
    assert server.sql("SELECT count(*) FROM upload", database_name) == "1"
