import itertools

import pytest
from harness import native
from harness.server import Server

DATABASE_NUMBERS = itertools.count(1)


@pytest.fixture(scope="session")
def runtimes():
    with native.installed_runtimes() as folder:
        yield folder


@pytest.fixture(scope="session")
def server(tmp_path_factory, runtimes):
    """One server for all, with the sample robots. Tests add to it, and assume nothing of lists."""
    flags = ["--samples", "--workers", 2, "--bot-runtimes", runtimes]
    with Server(tmp_path_factory.mktemp("data"), *flags) as running:
        yield running


@pytest.fixture
def api(server):
    return server.api


@pytest.fixture
def database_name(server):
    """An empty database in the shared server's cluster: much quicker than a new cluster."""
    name = f"test_{next(DATABASE_NUMBERS)}"
    server.sql(f"CREATE DATABASE {name}")
    return name


@pytest.fixture
def database(server, database_name):
    """That database, for --database."""
    return server.database(database_name)


@pytest.fixture
def idle_server(database):
    """An empty server of the test's own, which plays nothing."""
    with Server(None, "--database", database, "--workers", 0) as running:
        yield running
