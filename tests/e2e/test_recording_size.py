"""Real matches come back from their recordings unchanged, and take little room."""

import json
import subprocess

import pytest
from harness import BUILD

MEASURE_RECORDING = BUILD / "checked" / "tests" / "tools" / "measure_recording"


@pytest.mark.parametrize("rules", ["classic", "tank-royale"])
def test_a_duel_of_samples_takes_a_few_bytes_a_turn(rules):
    flags = [f"--rules={rules}", "--rounds=3", "--seed=1", "--turn-budget=off"]
    output = subprocess.check_output([MEASURE_RECORDING, *flags, "sample.Walls", "sample.SpinBot"])
    measured = json.loads(output)
    assert measured["turns"] > 1000
    assert measured["bytes_per_turn"] < 3
