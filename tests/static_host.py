"""A plain static host on loopback, for tests and benchmarks. It has the site under a path."""

import gzip
import mimetypes
import threading
from contextlib import suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SITE = Path(__file__).parents[1] / "site"
PATH = "/games/crib/"

compressed = cache(gzip.compress)


class StaticHost:
    """`sent` has each file's name and size on the wire. `before(name)` may hold one back.

    `cut` has, by name, the number of bytes after which that file's next download breaks off.
    """

    def __init__(self, folder=SITE, *, compress=False, cached=False):
        assert (folder / "sw.js").exists(), "run make site first"
        self.folder, self.compress, self.cached, self.port = folder, compress, cached, 0
        self.sent, self.before, self.cut = [], lambda name: None, {}

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        """After `stop`, it takes the same port again."""
        host = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                with suppress(ConnectionError):
                    host.answer(self)

            def log_message(self, *_):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 128

        self.server = Server(("127.0.0.1", self.port), Handler)
        self.port = self.server.server_port
        self.url = f"http://127.0.0.1:{self.port}{PATH}"
        threading.Thread(target=self.server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def stop(self):
        self.server.shutdown()
        self.server.server_close()

    def answer(self, request):
        address = request.path.partition("?")[0]
        name = address.removeprefix(PATH) or "index.html"
        self.before(name)
        if not address.startswith(PATH) or ".." in name or not (self.folder / name).is_file():
            request.send_error(404)
            return
        body = (self.folder / name).read_bytes()
        start = int(request.headers.get("Range", "").removeprefix("bytes=").rstrip("-") or 0)
        request.send_response(206 if start else 200)
        if start:
            request.send_header("Content-Range", f"bytes {start}-{len(body) - 1}/{len(body)}")
            body = body[start:]
        request.send_header("Content-Type", mimetypes.guess_type(name)[0] or "application/x-data")
        if self.compress and not start and not name.endswith((".zip", ".xz", ".png")):
            body = compressed(body, 6)
            request.send_header("Content-Encoding", "gzip")
        request.send_header("Cache-Control", "max-age=3600" if self.cached else "no-cache")
        request.send_header("Content-Length", str(len(body)))
        request.end_headers()
        body = body[: self.cut.pop(name, None)]
        self.sent.append((name, len(body)))
        request.wfile.write(body)
