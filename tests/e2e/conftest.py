import functools
import http.server
import itertools
import threading

import pytest
from harness import native
from harness.browser import chromium
from harness.server import SETTINGS, Server

DATABASE_NUMBERS = itertools.count(1)

# But for the shared one, servers here play a match or none, so spare hosts would only cost time.
SETTINGS["TANKARD_SPARE_HOSTS"] = 0


@pytest.fixture(scope="session")
def runtimes():
    with native.installed_runtimes() as folder:
        yield folder


@pytest.fixture(scope="session")
def server(tmp_path_factory, runtimes):
    """One server for all, with the sample robots. Tests add to it, and assume nothing of lists."""
    flags = ["--samples", "--workers", 2, "--bot-runtimes", runtimes]
    with Server(tmp_path_factory.mktemp("data"), *flags, TANKARD_SPARE_HOSTS=None) as running:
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


@pytest.fixture
def other_site(tmp_path):
    """Serves tmp_path on loopback, and notes each request's path and credentials."""
    heard = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            heard.append((self.path, self.headers["Authorization"]))

    handler = functools.partial(Handler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as web:
        threading.Thread(target=web.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{web.server_port}", heard
        web.shutdown()


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session, since Playwright holds this thread's event loop while it runs."""
    with chromium() as running:
        yield running
