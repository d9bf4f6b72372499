import os
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.chromium import ARGUMENTS


@pytest.fixture(scope="session")
def browser():
    names = (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    path = next((found for name in names if name and (found := shutil.which(name))), None)
    if path is None:
        excuse = pytest.fail if os.environ.get("CI") else pytest.skip
        excuse("the browser tests need Chromium: install it (apt-get install chromium), or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=ARGUMENTS)


class LikePages(SimpleHTTPRequestHandler):
    """Serves a folder as GitHub Pages does, with the site's own 404 page at any depth."""

    def send_error(self, code, message=None, explain=None):
        page = (self.server.site / "404.html").read_bytes()
        self.send_response(404)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(page)

    def log_message(self, *args):
        pass


class DropsHtml(LikePages):
    """Redirects guide.html to guide, and index.html to its folder, as Cloudflare Pages does."""

    def do_GET(self):
        url = urlsplit(self.path)
        if self.server.emptied:
            return self.send_error(404)
        if url.path.endswith(".html"):
            self.send_response(308)
            bare = url.path.removesuffix(".html").removesuffix("index")
            self.send_header("Location", url._replace(path=bare).geturl())
            self.send_header("Cache-Control", "no-store")
            return self.end_headers()
        if Path(self.translate_path(f"{url.path}.html")).is_file():
            self.path = f"{url.path}.html"
        return super().do_GET()


class Unreliable(LikePages):
    """Lists what it is `asked` for. It refuses the files that are `broken`, and once `stalled` it answers nothing."""

    def do_GET(self):
        file = urlsplit(self.path).path.removeprefix(f"/{self.server.site.name}/")
        self.server.asked.append(file)
        if self.server.stalled:
            return self.server.closed.wait()
        return self.send_error(404) if file in self.server.broken else super().do_GET()


@contextmanager
def hosting(site, host):
    """Gives the server. Its `root` is the site's address, which is a sub-path."""
    ThreadingHTTPServer.request_queue_size = 64
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(host, directory=site.parent)) as server:
        server.site, server.emptied = site, False
        server.asked, server.broken, server.stalled, server.closed = [], [], False, threading.Event()
        server.root = f"http://127.0.0.1:{server.server_port}/{site.name}/"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.closed.set()
            server.shutdown()


@contextmanager
def serving(site):
    with hosting(site, LikePages) as server:
        yield server.root


@pytest.fixture(scope="session")
def served(site):
    with serving(site) as root:
        yield root


@pytest.fixture
def visit(browser, site):
    """Opens a page from file:// on a phone. A script error, or a request that leaves the site, fails the test."""
    contexts, faults = [], []

    def open_page(address, root=None, **options):
        root = root or f"{site.as_uri()}/"
        contexts.append(browser.new_context(**{"viewport": {"width": 360, "height": 740}} | options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda r: r.url.startswith((root.rstrip("/"), "data:")) or faults.append(r.url))
        if "nothing" not in address:
            page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.goto(root + address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
