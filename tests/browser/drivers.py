"""Drives Debian's Firefox and WebKitGTK, which Playwright cannot, through their own remote controls."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from urllib.request import ProxyHandler, Request, build_opener

import pytest

PATIENCE = 120


def need(*programs):
    if missing := [program for program in programs if not shutil.which(program)]:
        pytest.fail(f"{missing[0]} is missing: apt-get install firefox-esr webkit2gtk-driver xvfb", pytrace=False)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def running(command, port, home):
    """Starts a program, and gives a connection once it listens on the port."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(command, env=os.environ | {"HOME": str(home)}, start_new_session=True, **quiet)
    try:
        deadline = time.monotonic() + PATIENCE
        while (connection := socket.socket()).connect_ex(("127.0.0.1", port)):
            connection.close()
            assert process.poll() is None and time.monotonic() < deadline, f"{command[0]} did not start"
            time.sleep(0.2)
        with connection:
            connection.settimeout(PATIENCE)
            yield connection
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


class Browser:
    def __init__(self, goto, execute):
        self.goto, self._execute = goto, execute

    def evaluate(self, expression):
        return self._execute({"script": f"return {expression}", "args": []})

    def wait_for_text(self, selector, wanted, seconds=30):
        deadline = time.monotonic() + seconds
        shown = f"document.querySelector({json.dumps(selector + ':not([hidden])')})?.innerText ?? ''"
        while wanted not in (text := self.evaluate(shown)):
            assert time.monotonic() < deadline, f"{selector} lacks {wanted!r}, and says {text[:300]!r}"
            time.sleep(0.2)


@contextmanager
def firefox(home):
    """Marionette's messages are JSON, each after its length and a colon."""
    need("firefox-esr")
    port = free_port()
    (home / "user.js").write_text(f'user_pref("marionette.port", {port});')
    with running(["firefox-esr", "--headless", "--marionette", "--profile", str(home)], port, home) as connection:
        replies = connection.makefile("rb")

        def receive():
            length = b"".join(iter(lambda: replies.read(1) or b":", b":"))
            return json.loads(replies.read(int(length)))

        def send(command, values):
            message = json.dumps([0, 1, f"WebDriver:{command}", values]).encode()
            connection.sendall(b"%d:%s" % (len(message), message))
            _, _, error, result = receive()
            assert not error, error["message"]
            return result.get("value")

        receive()
        send("NewSession", {})
        yield Browser(lambda url: send("Navigate", {"url": url}), lambda script: send("ExecuteScript", script))


@contextmanager
def webkit(home):
    need("WebKitWebDriver", "xvfb-run")
    port = free_port()

    def send(path, values):
        request = Request(f"http://127.0.0.1:{port}/session{path}", json.dumps(values).encode())
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as reply:
            return json.load(reply)["value"]

    with running(["xvfb-run", "-a", "WebKitWebDriver", f"--port={port}"], port, home):
        session = send("", {"capabilities": {}})["sessionId"]
        yield Browser(
            lambda url: send(f"/{session}/url", {"url": url}), lambda script: send(f"/{session}/execute/sync", script)
        )
