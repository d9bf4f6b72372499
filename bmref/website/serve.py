"""A preview server, on loopback only."""

from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from urllib.parse import unquote, urlsplit

from bmref.errors import BadInput

_TYPES = {"js": "text/javascript", "webmanifest": "application/manifest+json"}


class _Handler(BaseHTTPRequestHandler):
    def __init__(self, files: dict[str, bytes], *args: object) -> None:
        self.files = files
        super().__init__(*args)  # type: ignore[arg-type]

    def do_HEAD(self) -> bytes:
        name = unquote(urlsplit(self.path).path).lstrip("/") or "index.html"
        found = name in self.files
        name = name if found else "404.html"
        self.send_response(HTTPStatus.OK if found else HTTPStatus.NOT_FOUND)
        kind = _TYPES.get(name.rpartition(".")[2]) or guess_type(name)[0] or "application/octet-stream"
        self.send_header("Content-Type", f"{kind}; charset=utf-8" if kind.startswith("text/") else kind)
        self.send_header("Content-Length", str(len(self.files[name])))
        self.send_header("Cache-Control", "no-cache")
        self.end_headers()
        return self.files[name]

    def do_GET(self) -> None:
        self.wfile.write(self.do_HEAD())

    def log_message(self, format: str, *args: object) -> None:
        """A first visit stores every page for offline use, which would flood the terminal."""


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request: object, client_address: object) -> None:
        """A browser that drops a connection is no fault."""


def server(files: dict[str, bytes], port: int) -> ThreadingHTTPServer:
    """Serves the site from memory, so a preview writes nothing."""
    try:
        return _Server(("127.0.0.1", port), partial(_Handler, files))
    except (OSError, OverflowError) as error:
        cause = getattr(error, "strerror", None) or "a port is 0 to 65535"
        raise BadInput(f"Cannot serve on port {port}: {cause}. Choose another with --port.") from None
