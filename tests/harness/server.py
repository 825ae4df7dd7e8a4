"""Runs real servers and workers for the tests, and talks to them."""

import contextlib
import os
import re
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import requests

from harness import TANKARD
from harness.contract import check_response

TOKEN = "a-token-for-the-tests"
PATIENCE_S = 240  # only so that a hang ends
SETTINGS = {  # for every process, unless it is given others
    "TANKARD_WS_LISTEN": "127.0.0.1:0",
    "LSAN_OPTIONS": f"suppressions={Path(__file__).with_name('leaks.txt')}:print_suppressions=0",
}


def eventually(probe):
    """Returns the first true value that probe() gives."""
    deadline = time.monotonic() + PATIENCE_S
    while not (value := probe()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.03)
    return value


def state_of(folder):
    """The kernel's letter for a process or thread in /proc. One that is gone counts as a zombie."""
    try:
        return (folder / "stat").read_text().rpartition(") ")[2][0]
    except OSError:
        return "Z"


def is_alive(pid):
    return state_of(Path(f"/proc/{pid}")) != "Z"


def thread_folders_of(pid):
    """Their folders in /proc; none if the process has ended, as it may at any moment."""
    try:
        return list(Path(f"/proc/{pid}/task").iterdir())
    except OSError:
        return []


def freeze(pid):
    """SIGSTOP is only a request: on a busy machine, threads run on for a while after it."""
    os.kill(pid, signal.SIGSTOP)
    eventually(lambda: all(state_of(thread) in "TZX" for thread in thread_folders_of(pid)))


def children_of(pid):
    found = []
    for thread in thread_folders_of(pid):
        with contextlib.suppress(OSError):
            found += map(int, (thread / "children").read_text().split())
    return found


def descendants_of(pid):
    return [each for child in children_of(pid) for each in (child, *descendants_of(child))]


def environment(**variables):
    """Ours, without any Tankard settings of the developer's; None leaves a variable out."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("TANKARD_")}
    return {k: str(v) for k, v in (inherited | SETTINGS | variables).items() if v is not None}


def run_tankard(*arguments, **variables):
    """For commands that are expected to end by themselves."""
    return subprocess.run(
        [TANKARD, *map(str, arguments)],
        env=environment(**variables),
        capture_output=True,
        text=True,
        timeout=PATIENCE_S,
    )


def client(api, *arguments, token=TOKEN):
    """Runs a command that is a client of that server."""
    return run_tankard(*arguments, TANKARD_URL=api.url, TANKARD_TOKEN=token, no_proxy="*")


@contextlib.contextmanager
def holding(database, statement):
    """Keeps the statement's locks until the function that this yields is called."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(["psql", "-XAtq", "-vON_ERROR_STOP=1", database], **pipes) as session:
        print(f"BEGIN; {statement}; SELECT 'held';", file=session.stdin, flush=True)
        assert session.stdout.readline() == "held\n"
        yield session.stdin.close


class Client:
    """Paths are under /api/v1 unless they start with a slash. Every response is checked."""

    def __init__(self, url, token=TOKEN):
        self.url = url
        self.session = requests.Session()
        self.session.trust_env = False
        if token is not None:
            self.session.headers["Authorization"] = f"Bearer {token}"

    def request(self, method, path, **options):
        url = self.url + (path if path.startswith("/") else f"/api/v1/{path}")
        response = self.session.request(method, url, timeout=2 * PATIENCE_S, **options)
        check_response(response)
        return response

    def post(self, path, **options):
        return self.request("POST", path, **options)

    def make(self, path, **fields):
        return body_of(self.post(path, json=fields), 200, 201, 202)

    def patch(self, path, **fields):
        return self.request("PATCH", path, json=fields)

    def delete(self, path):
        return self.request("DELETE", path)

    def author(self, name, **fields):
        """A client for a new account, made by this one."""
        self.make("accounts", name=name, **fields)
        return Client(self.url, self.make("tokens", name="tests", account=name)["token"])

    def get(self, path, **parameters):
        return self.request("GET", path, params=parameters)

    def read(self, path, **parameters):
        return body_of(self.get(path, **parameters), 200)

    def items(self, path, **parameters):
        """A whole list, page by page."""
        page = self.read(path, **parameters)
        found = page["items"]
        while page["next"] is not None:
            page = self.read(path, **parameters, cursor=page["next"])
            found += page["items"]
        return found

    def upload(self, jar, trial=False, **parameters):
        """Without a trial unless asked, to spare the time."""
        return body_of(self.post("bots", data=jar, params={"trial": trial, **parameters}), 200, 201)

    def queue(self, *bots, **settings):
        return body_of(self.post("matches", json={"bots": bots, **settings}), 202)

    def wait(self, match):
        return self.read(f"matches/{match['id']}", wait=PATIENCE_S)

    def play(self, *bots, **settings):
        match = self.wait(self.queue(*bots, **settings))
        assert match["state"] == "finished", match
        return match

    def until(self, match, condition):
        """The match, as soon as the condition holds of it."""
        path = f"matches/{match['id']}"
        return eventually(lambda: condition(latest := self.read(path)) and latest)

    def log(self, match, **parameters):
        entries = self.items(f"matches/{match['id']}/logs", **parameters)
        return "".join(entry["text"] for entry in entries)


def body_of(response, *statuses):
    assert response.status_code in statuses, response.text
    return response.json()


def detail_of(response, status):
    return body_of(response, status)["detail"]


class Process:
    """A `tankard serve` or `tankard worker`. As a context manager it insists on a clean exit."""

    def __init__(self, arguments, ready, variables):
        self.output_file = tempfile.NamedTemporaryFile(prefix="tankard-output-")  # noqa: SIM115
        self.process = subprocess.Popen(
            [TANKARD, *map(str, arguments)],
            env=environment(**variables),
            stdout=self.output_file,
            stderr=subprocess.STDOUT,
        )
        self.greeting = self.await_output(ready)

    @property
    def output(self):
        return Path(self.output_file.name).read_text()

    def await_output(self, pattern):
        def probe():
            running = self.process.poll() is None
            found = re.search(pattern, self.output)
            assert found or running, self.output
            return found

        return eventually(probe)

    def children(self):
        return children_of(self.process.pid)

    def freeze(self):
        freeze(self.process.pid)

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        self.await_exit(-how if how == signal.SIGKILL else 0)

    def await_exit(self, status=0):
        """The sanitizers' findings, leaks among them, show in the exit status."""
        assert self.process.wait(PATIENCE_S) == status, self.output

    def __enter__(self):
        return self

    def __exit__(self, error_type, *_):
        if error_type is not None:
            print(self.output)
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGCONT)
            self.stop()
        self.output_file.close()


class Server(Process):
    """On a free loopback port. `data` is the folder of its embedded cluster, or None."""

    def __init__(self, data, *flags, **variables):
        self.data = data
        arguments = [
            "serve",
            "--listen",
            "127.0.0.1:0",
            *(["--data", data] if data else []),
            *flags,
        ]
        super().__init__(
            arguments,
            r"listening on (\S+)\n.* connect to (\S+)\n",
            {"TANKARD_ADMIN_TOKEN": TOKEN} | variables,
        )
        self.url, self.ws_url = self.greeting.groups()
        self.api = Client(self.url)

    def await_restart(self):
        """After a restore. It comes back on another free port, for which this gives a client."""
        return Client(self.await_output(r"(?s)starting again.*listening on (\S+)\n")[1])

    def database(self, name="tankard", role="tankard"):
        return f"host={self.data}/postgres port=5432 user={role} dbname={name}"

    def sql(self, statement, database="tankard"):
        command = ["psql", "-XAtq", "-vON_ERROR_STOP=1", "-c", statement, self.database(database)]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()

    def postgres_pid(self):
        return int((self.data / "postgres/data/postmaster.pid").read_text().split()[0])


class Worker(Process):
    def __init__(self, database, *flags, **variables):
        super().__init__(["worker", "--database", database, *flags], "playing up to", variables)
