"""No Tank Royale bot pays for another's slow start, for our outage, or for a busy machine."""

import contextlib
import time

import pytest
from harness.load import oversubscribed
from harness.marks import lengthy
from harness.native import bot_files, register, running_bot
from harness.official_server import join
from harness.play import play
from harness.robots import make_jar, robot_jar
from harness.server import Server, eventually

# The official API pings every 20 s, and gives up 20 s later. This makes it do both sooner.
IMPATIENCE = """import functools, websockets
websockets.connect = functools.partial(
    websockets.connect, open_timeout=4, ping_interval=0.2, ping_timeout=4)
"""


def gunner(preamble=""):
    files = bot_files("Gunner")
    return make_jar(files | {"Gunner/Gunner.py": preamble + files["Gunner/Gunner.py"]})


@pytest.mark.parametrize(
    ("slow_seat", "delay", "preamble"),
    [
        pytest.param(0, 6, IMPATIENCE, id="first"),
        pytest.param(1, 6, IMPATIENCE, id="second"),
        pytest.param(0, 13, "", id="first, in full", marks=lengthy),
        pytest.param(1, 48, "", id="second, in full", marks=lengthy),
    ],
)
def test_a_slow_start_forfeits_nobody(runtimes, slow_seat, delay, preamble):
    bots = [gunner(preamble)]
    bots.insert(slow_seat, gunner(f"import time; time.sleep({delay})\n"))
    played = play(*bots, bot_runtimes=runtimes, inactivity_turns=0)
    assert played.outcomes == ["ok", "ok"], played.notes(1 - slow_seat)


@contextlib.contextmanager
def cut_off(server, database_name):
    server.sql(f"ALTER DATABASE {database_name} ALLOW_CONNECTIONS false")
    sessions = f"pg_stat_activity WHERE datname = '{database_name}'"
    server.sql(f"SELECT pg_terminate_backend(pid, 9000) FROM {sessions}")
    yield
    server.sql(f"ALTER DATABASE {database_name} ALLOW_CONNECTIONS true")


@pytest.mark.parametrize(
    ("seconds", "preamble"),
    [pytest.param(9, IMPATIENCE, id="short"), pytest.param(75, "", id="long")],
)
@lengthy
def test_our_outage_is_no_bots_crash(server, database, database_name, runtimes, seconds, preamble):
    flags = "--database", database, "--workers", 1, "--bot-runtimes", runtimes
    with Server(None, *flags) as playing:
        api = playing.api
        remote = register(api, "Remote")
        bots = api.upload(gunner(preamble))["id"], remote["id"]
        with running_bot("Gunner", playing.ws_url, remote["secret"], runtimes, preamble):
            starts = [{"x": x, "y": 300} for x in (350, 450)]
            match = api.queue(*bots, rounds=8, inactivity_turns=0, starts=starts)
            api.until(match, lambda latest: latest["rounds_played"] > 0)
            with cut_off(server, database_name):
                time.sleep(seconds)
                assert ": finished" not in playing.output
            eventually(lambda: api.get("matches").ok)
            ended = api.wait(match)
        assert [row["outcome"] for row in ended["results"]] == ["ok", "ok"], api.log(match)


@lengthy
def test_an_idle_bot_stays_connected_and_has_each_ping_answered(database):
    with Server(None, "--database", database, "--workers", 1) as playing:
        secret = register(playing.api, "Idle")["secret"]
        with join(playing.ws_url, "Bot", secret=secret) as bot:
            for _ in range(400):
                assert bot.connection.ping().wait(10)
                time.sleep(0.25)


@lengthy
def test_a_hosted_bot_skips_no_turns_on_a_busy_machine(runtimes):
    bots = gunner(), robot_jar("probe.Idler")
    with oversubscribed():
        played = play(*bots, rounds=5, seed=1, bot_runtimes=runtimes, turn_timeout=15)
    skipped, turns = played.match["results"][0]["skipped_turns"], played.match["turns"]
    print(f"It skipped {skipped} of {turns} turns")
    assert skipped < turns / 1000


@pytest.mark.parametrize(
    ("delay", "skips"), [("time.sleep(0.4)", range(1)), ("think(0.4)", range(6, 10))]
)
def test_a_hosted_bots_turn_is_judged_by_its_cpu_time(runtimes, delay, skips):
    preamble = f"""import time
from robocode_tank_royale.bot_api.bot import Bot

def think(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end: pass

def go(self, go=Bot.go):
    if self.turn_number == 10: {delay}
    go(self)
Bot.go = go
"""
    played = play(gunner(preamble), "sample.TrackFire", bot_runtimes=runtimes, turn_timeout=50)
    assert played.match["results"][0]["skipped_turns"] in skips
