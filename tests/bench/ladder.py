"""What a ladder costs at 120 bots and at 1,200, with every pairing played twice.

The results are made up and loaded by SQL. All else goes through HTTP, one request at a time.
"""

import http.client
import random
import statistics
import tempfile
import time
from pathlib import Path

from harness.ladders import TIMES, Volunteer
from harness.server import Server

REPEATS = 300

FILL = """
    INSERT INTO bot_name SELECT '{slug}.bot' || n, 1 FROM generate_series(1, {count}) n;
    INSERT INTO bot (name, version, kind, team, members, author, description, webpage, name_key,
                     owner_id)
    SELECT '{slug}.Bot' || n, '1.0', 'named', false,
           '[{{"name": "", "version": "", "advanced": false, "droid": false, "sentry": false}}]',
           '', '', '', '{slug}.bot' || n, 1 FROM generate_series(1, {count}) n;
    INSERT INTO ladder_entry (ladder_id, bot_id, revision, shares_file)
    SELECT ladder.id, bot.id, 1, false FROM ladder JOIN bot ON name ^@ (slug || '.')
     WHERE slug = '{slug}';
    ANALYZE ladder_entry;
    INSERT INTO result (ladder_id, low_id, high_id, low_score, high_score, low_firsts, high_firsts,
                        lead, key_id, fought_at)
    SELECT ladder_id, low.bot_id, high.bot_id, 5000 + edge, 5000 - edge, 17 + edge / 300,
           18 - edge / 300, edge * 100, {key}, now() - n * interval '1 hour'
      FROM ladder_entry low JOIN ladder_entry high USING (ladder_id), generate_series(1, 2) n,
           LATERAL (SELECT (high.bot_id - low.bot_id) * 4000 / {count}
                           + hashint8(low.bot_id * 7919 + high.bot_id * 3 + n) % 600) e (edge)
     WHERE ladder_id = (SELECT id FROM ladder WHERE slug = '{slug}') AND low.bot_id < high.bot_id;
    ANALYZE"""


def fill_ladder(server, slug, count):
    server.api.make("ladders", slug=slug, preset="roborumble")
    volunteer = Volunteer(server.api, slug)
    server.sql(FILL.format(slug=slug, count=count, key=volunteer.id))
    began = time.perf_counter()
    server.api.make(f"ladders/{slug}/rebuild")
    standings = server.api.items(f"ladders/{slug}/standings", limit=1000)
    assert [row["pairings"] for row in standings] == [count - 1] * count
    return volunteer, time.perf_counter() - began


def timed_ms(connection, path, form=None):
    began = time.perf_counter()
    connection.request("GET" if form is None else "POST", path, form)
    response = connection.getresponse()
    body = response.read()
    elapsed = time.perf_counter() - began
    assert response.status == 200
    assert form is None or b"added to" in body
    return 1000 * elapsed


def upload_ms(connection, volunteer, count):
    slug = volunteer.game
    first, second = random.sample(range(1, count + 1), 2)
    form = f"game={slug}&version=1&teams=NOT&melee=NOT&rounds=35&field=800x600&time={next(TIMES)}"
    form += "&client=1.11.1"
    form += f"&fname={slug}.Bot{first} 1.0&fscore=3000&fsurvival=20"
    form += f"&sname={slug}.Bot{second} 1.0&sscore=2000&ssurvival=15"
    return timed_ms(connection, f"/rumble/{volunteer.key}/UploadedResults", form)


def measure(server, volunteer, count):
    connection = http.client.HTTPConnection(server.url.removeprefix("http://"))
    page = f"/api/v1/ladders/{volunteer.game}/standings"

    def fresh_page_ms():
        upload_ms(connection, volunteer, count)
        return timed_ms(connection, page)

    for name, probe in {
        "record a result": lambda: upload_ms(connection, volunteer, count),
        "page of 100, just after a result": fresh_page_ms,
        "page of 100, unchanged": lambda: timed_ms(connection, page),
        "whole table as CSV": lambda: timed_ms(connection, page + "?format=csv"),
    }.items():
        times = [probe() for _ in range(REPEATS)]
        slow = statistics.quantiles(times, n=20)[-1]
        print(f"  {name:34} median {statistics.median(times):6.2f} ms, 95% under {slow:6.2f} ms")


def measure_newcomer(server, volunteer, count):
    """Every bot then lacks a pairing, so the model has work to do after each result."""
    page = f"ladders/{volunteer.game}/standings"
    connection = http.client.HTTPConnection(server.url.removeprefix("http://"))
    lags, page_times = [], []
    entry = None
    for rival in random.sample(range(1, count + 1), 12):
        volunteer.upload(
            f"{volunteer.game}.New 1", 3000, 20, f"{volunteer.game}.Bot{rival} 1.0", 2000, 15
        )
        began = time.perf_counter()
        bot_id = server.api.items("bots", name=f"{volunteer.game}.New")[0]["id"]
        earlier = entry
        while entry == earlier:
            page_times.append(timed_ms(connection, f"/api/v1/{page}"))
            entry = server.api.read(f"ladders/{volunteer.game}/entries/{bot_id}")["standing"][
                "estimate_ci"
            ]
            time.sleep(0.05)
        lags.append(time.perf_counter() - began)
    print(
        f"  a newcomer's interval follows a result: median {statistics.median(lags):.2f} s, "
        f"most {max(lags):.2f} s"
    )
    print(
        f"  pages meanwhile: median {statistics.median(page_times):.1f} ms, "
        f"most {max(page_times):.1f} ms"
    )


def main():
    random.seed(1)
    with tempfile.TemporaryDirectory() as data, Server(Path(data), "--workers", 0) as server:
        for slug, count in (("small", 120), ("large", 1200)):
            volunteer, rebuild_s = fill_ladder(server, slug, count)
            pairings = count * (count - 1) // 2
            print(f"{count} bots, {pairings} pairings, {2 * pairings} results")
            print(f"  rebuild, and read the standings    {rebuild_s:.1f} s", flush=True)
            server.sql("CHECKPOINT")
            measure(server, volunteer, count)
            measure_newcomer(server, volunteer, count)


if __name__ == "__main__":
    main()
