"""A stand-in for LiteRumble, with made-up pairings and answers in its format."""

import contextlib
import http.server
import json
import math
import random
import statistics
import threading
from urllib.parse import parse_qs, urlsplit

LATEST = "2026-03-04 05:06:07"


class Rumble:
    """`is_live` gives the intervals and the extra fields of the public site."""

    def __init__(self, count, is_live=False):
        self.names = [f"old{n % 7}.Bot{n} 1.{n % 3}" for n in range(count)]
        self.is_live = is_live
        self.more_battles = 0

    def shares(self, one, other):
        """Each battle's, from the side of the first."""
        low, high = sorted((one, other))
        chance = random.Random(low * 10007 + high)
        mean = 100 / (1 + math.exp(4 * (low - high) / len(self.names)))
        battles = 1 + (low + high) % 3 + self.more_battles
        shares = [min(100, max(0, chance.gauss(mean, 4))) for _ in range(battles)]
        return shares if one == low else [100 - share for share in shares]

    def interval(self, shares):
        count, mean = len(shares), statistics.fmean(shares)
        scatter = sum((share - mean) ** 2 for share in shares)
        if self.is_live:
            return 1.96 * math.sqrt((scatter + 48) / (count * (count + 2)))
        return -1 if count < 2 else 1.96 * math.sqrt(scatter / (count * (count - 1)))

    def pairing(self, one, other):
        shares = self.shares(one, other)
        # The two sides' survivals need not add up to 100.
        firsts = (one * 5 + other) % 18
        row = {"name": self.names[other], "flag": "NONE", "APS": round(statistics.fmean(shares), 2)}
        row |= {"APS_CI": round(self.interval(shares), 2), "survival": round(firsts / 0.35, 2)}
        row |= {"battles": len(shares), "latest": LATEST}
        return row | ({"oppAPS": 50} if self.is_live else {})

    def summary(self, one):
        rivals = (other for other in range(len(self.names)) if other != one)
        battles = sum(1 + (one + other) % 3 + self.more_battles for other in rivals)
        return {"name": self.names[one], "flag": "NONE", "battles": battles, "latest": LATEST}

    def aps(self, one):
        rivals = (other for other in range(len(self.names)) if other != one)
        return round(statistics.fmean(statistics.fmean(self.shares(one, r)) for r in rivals), 2)

    def rankings(self):
        return [self.summary(one) for one in range(len(self.names))]

    def details(self, name):
        one = self.names.index(name)
        pairings = [self.pairing(one, other) for other in range(len(self.names)) if other != one]
        return self.summary(one) | {"pairingsList": pairings}


@contextlib.contextmanager
def serving(rumble, on_request=lambda query: None):
    """Gives its URL. on_request() gets each query, and may return a status to answer with."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            query = {name: values[0] for name, values in parse_qs(url.query).items()}
            status = on_request(query) or 200
            if query["game"] != "roborumble":
                body = "RUMBLE NOT FOUND"
            elif url.path == "/Rankings":
                body = json.dumps(rumble.rankings())
            else:
                body = json.dumps(rumble.details(query["name"]))
            with contextlib.suppress(ConnectionError):
                self.send_response(status)
                self.send_header("Retry-After", "1")
                self.end_headers()
                self.wfile.write(body.encode())

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as web:
        threading.Thread(target=web.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{web.server_port}"
        web.shutdown()


def load(api, slug, rumble):
    """Without the command, and its pauses."""
    for answer in (rumble.rankings(), *map(rumble.details, rumble.names)):
        response = api.post(f"ladders/{slug}/imports", data=json.dumps(answer))
        assert response.ok, response.text
