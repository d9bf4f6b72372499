"""A preview of a built site: the standard library's file server, on loopback only."""

import sys
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from bmref.core.errors import BadInput


def server(folder: Path, port: int) -> ThreadingHTTPServer:
    class Preview(SimpleHTTPRequestHandler):
        # Windows may call a script plain text, and a browser then refuses it as a service worker.
        extensions_map = {".js": "text/javascript"}  # noqa: RUF012 (the base class declares it)

        def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
            self.error_message_format = (folder / "404.html").read_text("utf-8").replace("%", "%%")
            super().send_error(code, message, explain)

        def handle(self) -> None:
            with suppress(ConnectionError):  # a browser that drops a connection is no fault
                super().handle()

        def log_message(self, format: str, *args: object) -> None:
            """A first visit saves every page for offline use, which would flood the terminal."""

    class Server(ThreadingHTTPServer):
        request_queue_size = 64  # those pages are asked for many at a time
        # On Windows, that option would let it bind a port that another server is using.
        allow_reuse_address = sys.platform != "win32"

    try:
        return Server(("127.0.0.1", port), partial(Preview, directory=folder))
    except (OSError, OverflowError) as error:
        cause = getattr(error, "strerror", None) or "a port is 0 to 65535"
        raise BadInput(f"Cannot serve on port {port}: {cause}. Choose another with --port.") from None
