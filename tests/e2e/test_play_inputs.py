"""What `tankard play` takes from classic Robocode: battle files, folders, and its results text."""

import json

import pytest
from harness.archives import classes, described, write_folder
from harness.classic.battles import Battle
from harness.classic.oracle import Oracle
from harness.play import play, tankard
from harness.robots import make_jar
from harness.sources import robot

# A match between idle robots, soon over.
BRIEF = {"rules": "classic", "inactivity_turns": 0}


def plain(version):
    return classes("Plain", "Helper") | described("Plain", version)


def write_battle(path, robots, **settings):
    lines = {"selectedRobots": robots, "numRounds": 1} | settings
    text = "".join(f"robocode.battle.{key}={value}\r\n" for key, value in lines.items())
    write_folder(path.parent, {path.name: text})
    return path


def entrants(match):
    return [(row["name"], row["version"]) for row in match["results"]]


def start_of(tank):
    return tank["x"], tank["y"], tank["direction"]


def test_a_battle_file_brings_robots_settings_and_classic_rules(tmp_path):
    battle = write_battle(
        tmp_path / "DUEL.BATTLE",
        "sample.SittingDuck,sample.Interactive",
        numRounds=2,
        gunCoolingRate=0.5,
        hideEnemyNames="true",
        initialPositions="(100,200,0),(0,9999,270),(?,?,?)",
        **{"rules.inactivityTime": 7},
    )
    done = tankard("play", battle, "--json", "--turn-budget=off", "--trace", tmp_path / "trace")
    match = json.loads(done.stdout)
    assert entrants(match) == [("sample.SittingDuck", ""), ("sample.Interactive", "")]
    settings = [match[key] for key in ("rules", "rounds", "gun_cooling", "inactivity_turns")]
    assert settings == ["classic", 2, 0.5, 7]
    assert match["hide_names"]
    tanks = json.loads((tmp_path / "trace").read_text().splitlines()[0])["tanks"]
    assert start_of(tanks[0]) == pytest.approx((100, 200, 90))
    assert start_of(tanks[1]) == pytest.approx((18, 582, 180))


def test_flags_override_the_file_and_bots_join_it(tmp_path):
    battle = write_battle(
        tmp_path / "a.battle", "sample.SittingDuck", numRounds=9, initialPositions="(50,50,0)"
    )
    played = play(battle, "sample.Fire", rules="tank-royale", rounds=1, starts=[(300, 310, 45)])
    assert (played.match["rules"], played.match["rounds"]) == ("tank-royale", 1)
    assert entrants(played.match) == [("sample.SittingDuck", ""), ("sample.Fire", "")]
    assert start_of(played.tanks(0)[0]) == (300, 310, 45)


def test_names_are_found_as_in_a_robocode_installation(tmp_path):
    jars = {f"packed.Plain_{version}.jar": make_jar(plain(version)) for version in ("1.9", "1.10")}
    write_folder(tmp_path / "robots", jars | plain("dev") | {"broken.jar": "?"})
    write_folder(tmp_path / "battles", {"renamed.jar": make_jar(classes("Leader"))})
    robots = "packed.Plain 1.9,packed.Plain,packed.Plain dev*,packed.Leader"
    played = play(write_battle(tmp_path / "battles/all.battle", robots), **BRIEF)
    assert [version for _, version in entrants(played.match)] == ["1.9", "1.10", "dev", ""]


def test_a_folder_of_classes_and_a_choice_within_a_jar(tmp_path):
    write_folder(tmp_path / "bin", classes("Plain", "Helper"))
    several = make_jar(plain("2") | classes("Suspect") | described("Suspect"))
    write_folder(tmp_path / "jars", {"two.jar": several})
    bots = [tmp_path / "bin", f"{tmp_path}/jars/two.jar:packed.Suspect", "packed.Plain 2"]
    played = play(*bots, robots=tmp_path / "jars", **BRIEF)
    expected = [("packed.Plain", ""), ("packed.Suspect", "1.0"), ("packed.Plain", "2")]
    assert entrants(played.match) == expected
    assert played.console(0)[0] == "hello from packed.Helper"
    assert played.outcomes == ["ok"] * 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("none.battle", "cannot read none.battle: No such file"),
        ("typo.battle", "typo.battle: line 2: robocode.battle.numRounds must be a whole number"),
        ("lost.battle", "lost.battle: packed.Plain 3 is not a sample, and is not in ."),
        ("page.battle", "my.Bot_1.jar: this is a web page"),
        ("lone.battle --rules tank-royale", "a match needs at least 2 bots"),
        ("sample.Fire lone.rrc", "lone.rrc: line 2 must name a scoring style"),
        ("lone.battle sample.Fire --robots none", "--robots: there is no folder none"),
        ("sample.Fire lone.battle", "it comes before any bot"),
        ("two.jar sample.Fire", "two.jar: there are several robots or teams (packed.Plain 2, "),
        ("two.jar:a.B sample.Fire", 'two.jar: there is no robot or team named "a.B", only'),
        ("source sample.Fire", "source: there is no robot: none of the classes"),
        ("sample.Fire sample.Fire --results none/out", "cannot write none/out"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(tmp_path, arguments, message):
    write_battle(tmp_path / "typo.battle", "sample.Fire", numRounds="ten")
    write_battle(tmp_path / "lost.battle", "sample.Fire,packed.Plain 3")
    write_battle(tmp_path / "page.battle", "sample.Fire,my.Bot 1")
    write_battle(tmp_path / "lone.battle", "sample.Fire")
    several = make_jar(plain("2") | classes("Suspect") | described("Suspect"))
    write_folder(tmp_path, {"two.jar": several, "my.Bot_1.jar": "<html>", "source/A.java": ""})
    write_folder(tmp_path, {"lone.rrc": "A title\n35\nsample.Walls"})
    done = tankard("play", *arguments.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_the_results_text_is_the_genuine_engines(tmp_path):
    robots = ("sample.SittingDuck", "sampleteam.MyFirstTeam", "sample.SittingDuck", "sample.Walls")
    starts = "(60,70,80),(?,300,?)"
    battle = write_battle(tmp_path / "a.battle", ",".join(robots), initialPositions=starts)
    flags = ["--seed=3", "--turn-budget=off", "--results", tmp_path / "ours.txt"]
    assert tankard("play", battle, *flags).returncode == 0
    with Oracle() as oracle:
        genuine = oracle.play(Battle(robots, seed=3, starts=((60, 70, 10), (None, 300, None))))
    assert (tmp_path / "ours.txt").read_text() == genuine.results_text


def test_an_installation_is_searched_as_robocode_searches_it(tmp_path):
    paths = "robocode.options.development.path"
    files = {
        "config/robocode.properties": f"{paths}=./off,./project\n{paths}.excluded=./off",
        "robots/club/Pair.team": "team.members=packed.Leader 2,packed.Leader 2",
        "robots/packed.Leader_2.jar": make_jar(classes("Leader") | described("Leader", "2")),
        "one/packed.Suspect_1.0.jar": make_jar(classes("Suspect") | described("Suspect")),
        "two/Mine.java": robot("Mine"),
    }
    write_folder(tmp_path, files)
    write_folder(tmp_path / "off", plain("excluded"))
    write_folder(tmp_path / "project/bin", plain("dev"))
    battle = write_battle(
        tmp_path / "battles/all.battle", "packed.Plain*,club.Pair*,packed.Suspect,Mine*"
    )
    folders = ["--robots", tmp_path / "one", "--robots", tmp_path / "two"]
    run = tankard("play", battle, *folders, "--inactivity-turns=0", "--json")
    match = json.loads(run.stdout)
    assert entrants(match) == [
        ("packed.Plain", "dev"),
        ("club.Pair", ""),
        ("packed.Suspect", "1.0"),
        ("Mine", ""),
    ]
    assert match["entrants"][1]["seats"] == [1, 2]


def test_a_team_file_plays_by_itself(tmp_path):
    write_folder(tmp_path, {"Pair.team": "team.members=sample.Fire,sample.Walls"})
    assert play(tmp_path / "Pair.team", "sample.Fire", **BRIEF).match["entrants"][0]["seats"] == [
        0,
        1,
    ]


def test_a_lone_robot_and_bare_positions_play_as_on_the_genuine_engine(tmp_path):
    battles = {
        ("sample.Walls",): ("", ()),
        ("sample.Walls", "sample.Fire"): (
            "100,120,90, 300,320,270",
            ((100, None, None), (120, None, None)),
        ),
    }
    with Oracle() as oracle:
        for robots, (written, starts) in battles.items():
            battle = write_battle(tmp_path / "a.battle", ",".join(robots), initialPositions=written)
            ours = play(battle, rules="classic", seed=3, results=tmp_path / "ours.txt")
            genuine = oracle.play(Battle(robots, seed=3, starts=starts), frames=True)
            assert (tmp_path / "ours.txt").read_text() == genuine.results_text
            assert len(ours.frames) == len(genuine.frames)
