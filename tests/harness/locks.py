"""Holds PostgreSQL's locks from a test, so that requests meet in a chosen order."""

import contextlib
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

# A request may wait inside the server, where we cannot see it. After this long we go on regardless.
UNSEEN_WAIT_S = 0.5

# Without waiting, since we could otherwise deadlock with the server's background work.
LOCK_TABLES = """DO $$ BEGIN LOOP
    BEGIN LOCK {tables} IN {mode} MODE NOWAIT; EXIT;
    EXCEPTION WHEN lock_not_available THEN PERFORM pg_sleep(0.002); END;
END LOOP; END $$"""

COMMITS = ["gate.commits"]
GATE = """CREATE SCHEMA gate; CREATE TABLE gate.commits ();
          CREATE FUNCTION gate.pass() RETURNS trigger LANGUAGE plpgsql
              AS 'BEGIN LOCK gate.commits IN ROW EXCLUSIVE MODE; RETURN NULL; END'"""
GATE_TRIGGER = """CREATE CONSTRAINT TRIGGER gated AFTER INSERT OR UPDATE OR DELETE ON {table}
                  INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION gate.pass()"""

WAITERS = """SELECT pid FROM pg_stat_activity
              WHERE datname = current_database() AND wait_event_type = 'Lock'"""


class Session:
    """One psql process for many statements."""

    def __init__(self, database):
        self.process = subprocess.Popen(
            ["psql", "-XAtq", "-vON_ERROR_STOP=1", database],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def rows(self, statement):
        print(f"{statement};\n\\echo (end)", file=self.process.stdin, flush=True)
        found = []
        while (line := self.process.stdout.readline()) != "(end)\n":
            assert line, f"psql failed on {statement}"
            found.append(line.removesuffix("\n"))
        return found

    def value(self, statement):
        (only,) = self.rows(statement)
        return only

    def waiters(self):
        """The backends that are waiting for a lock."""
        self.rows("SELECT pg_stat_clear_snapshot()")
        return set(self.rows(WAITERS))

    def tables(self):
        """All but the tokens', in which any request may note that it was made."""
        return self.rows(
            """SELECT tablename FROM pg_tables
                WHERE schemaname = 'public' AND tablename <> 'token' ORDER BY 1"""
        )

    def gate_commits(self):
        """From now on, locking COMMITS stops every write just before it commits."""
        self.rows(GATE)
        for table in self.tables():
            self.rows(GATE_TRIGGER.format(table=table))

    @contextlib.contextmanager
    def locking(self, tables, mode="SHARE"):
        """SHARE stops writes; EXCLUSIVE, row locks too; and ACCESS EXCLUSIVE, even reads."""
        self.rows("BEGIN; " + LOCK_TABLES.format(tables=", ".join(tables), mode=mode))
        try:
            yield
        finally:
            self.rows("ROLLBACK")

    def overlap(self, actions, tables=None, mode="SHARE"):
        """Starts each action once the one before is stuck or done, and then lets them all go.

        By default each gets as far as its first write, so all have read before any has written.
        """
        with ThreadPoolExecutor(len(actions)) as pool:
            with self.locking(tables or self.tables(), mode):
                started = [self.start(pool, action) for action in actions]
            return [each.result() for each in started]

    def start(self, pool, action):
        earlier, deadline = self.waiters(), time.monotonic() + UNSEEN_WAIT_S
        future = pool.submit(action)
        while not future.done() and self.waiters() <= earlier and time.monotonic() < deadline:
            time.sleep(0.002)
        return future

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.communicate()
