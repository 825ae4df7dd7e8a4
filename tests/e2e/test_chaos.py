"""A short version of `make soak-chaos`."""

from soak import chaos


def test_each_match_counts_once_though_everything_is_killed(tmp_path):
    figures = chaos.run(tmp_path, matches=8, seed=1)
    assert figures["results"] == figures["attempts finished"] == 8
    assert figures["attempts expired"] > 0
    assert figures["hosts that outlived a worker"] == 0
