"""Marks for tests."""

import os

import pytest

# For what takes many seconds to show, so that `make test` stays under twenty minutes.
lengthy = pytest.mark.skipif("ALL_TESTS" not in os.environ, reason="`make test-all` runs this")
