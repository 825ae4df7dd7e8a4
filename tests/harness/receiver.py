"""A receiver of webhooks, on loopback."""

import contextlib
import http.server
import threading


@contextlib.contextmanager
def receiver(answer=lambda: 204):
    """Gives its URL, and a list of the headers and the body of each request that it accepts."""
    accepted = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            size = int(self.headers["Content-Length"])
            body = self.rfile.read(size)
            status = answer()
            if status < 300 and len(body) == size:
                accepted.append((dict(self.headers), body))
            with contextlib.suppress(OSError):  # the sender may have been killed
                self.send_response(status)
                self.send_header("Content-Length", "0")
                self.end_headers()

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as web:
        threading.Thread(target=web.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{web.server_port}/hook", accepted
        web.shutdown()
