"""Estimates as the API gives them. tests/unit/test_forecast.c tests the model itself."""

import pytest
from harness.ladders import Volunteer, rows_of
from harness.literumble import Rumble, load
from harness.server import eventually


@pytest.fixture
def api(idle_server):
    idle_server.api.make("ladders", slug="roborumble", preset="roborumble")
    return idle_server.api


def row_of(api, name):
    return next(
        r for r in api.items("ladders/roborumble/standings", limit=1000) if r["name"] == name
    )


def play_like(volunteer, rumble, name, model, rivals, handicap=0):
    for rival in rivals:
        score = max(1, round(100 * (rumble.shares(model, rival)[0] - handicap)))
        volunteer.upload(name, score, 20, rumble.names[rival], 10000 - score, 15)


def test_the_rank_follows_the_estimate_and_literumbles_answers_do_not(api):
    rumble = Rumble(20)
    load(api, "roborumble", rumble)
    volunteer = Volunteer(api)
    play_like(volunteer, rumble, "new.Comer 1", 10, [16, 17, 18, 19])
    row = row_of(api, "new.Comer")
    assert row["aps"] > 75
    assert row["provisional"]
    assert 7 <= row["rank"] <= 14
    assert abs(row["estimate"] - rumble.aps(10)) < row["estimate_ci"] < 15
    old = [row["name"] for row in volunteer.get("Rankings").json()]
    assert old.index("new.Comer 1") < 4
    as_csv = rows_of(api.get("ladders/roborumble/standings", format="csv"))[row["rank"] - 1]
    assert (float(as_csv["estimate"]), as_csv["provisional"]) == (row["estimate"], "true")

    play_like(volunteer, rumble, "new.Comer 1", 10, [n for n in range(17) if n != 10])
    volunteer.upload("new.Comer 1", 1, 1, rumble.names[10], 1, 1)
    settled = row_of(api, "new.Comer")
    assert (settled["estimate"], settled["provisional"]) == (settled["aps"], False)
    assert 0 < settled["estimate_ci"] < 3
    points = api.read("ladders/roborumble/progress", bot="new.Comer")["settling"]
    assert [points[n]["pairings"] for n in (0, -1)] == [1, 20]
    assert points[-1]["estimate"] == pytest.approx(settled["estimate"], abs=0.001)
    assert points[0]["estimate_ci"] > 3 * points[-1]["estimate_ci"]


def test_a_new_version_is_set_beside_the_last(api):
    rumble = Rumble(20)
    load(api, "roborumble", rumble)
    volunteer = Volunteer(api)
    play_like(volunteer, rumble, "my.Bot 1", 8, [n for n in range(20) if n != 8])
    old = row_of(api, "my.Bot")
    play_like(volunteer, rumble, "my.Bot 2", 8, [12])
    play_like(volunteer, rumble, "stranger.Bot 1", 8, [12])
    new = row_of(api, "my.Bot")
    assert new["version"] == "2"
    assert abs(new["estimate"] - old["estimate"]) < 2
    assert new["estimate_ci"] < row_of(api, "stranger.Bot")["estimate_ci"]
    api.make("ladders/roborumble/rebuild")
    assert row_of(api, "my.Bot")["estimate"] == pytest.approx(new["estimate"], abs=0.5)

    play_like(volunteer, rumble, "my.Bot 3", 8, [4, 6, 9, 11, 13, 15], handicap=15)
    play_like(volunteer, rumble, "my.Bot 3", 8, [10], handicap=30)
    progress = api.read("ladders/roborumble/progress", bot="my.Bot")
    assert (progress["previous"]["version"], progress["verdict"]) == ("1", "worse")
    assert progress["change"] == pytest.approx(-15, abs=progress["change_ci"])
    assert progress["movers"][0]["name"] == rumble.names[10].split()[0]
    assert api.read("ladders/roborumble/progress", bot="my.Bot 1")["previous"] is None


def test_a_large_ladders_estimates_catch_up_by_themselves(api):
    rumble = Rumble(110)
    for answer in (rumble.rankings(), rumble.details(rumble.names[50])):
        assert api.post("ladders/roborumble/imports", json=answer).ok
    Volunteer(api).upload("new.Comer 1", 9000, 35, rumble.names[50], 1000, 0)
    assert (
        60
        < eventually(lambda: (row := row_of(api, "new.Comer"))["estimate_ci"] and row)["estimate"]
        < 90
    )
