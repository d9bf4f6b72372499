"""site build and site serve."""

import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Option

import bmref
from bmref.cli.reply import Json, drawn
from bmref.cli.screen import Screen, write
from bmref.model.words import count

Public = Annotated[bool, Option("--public", help="Leave out your own cards and wording, for a site to publish.")]


def build(
    out: Annotated[
        Path, Option(metavar="DIR", readable=False, help="An empty or new folder, or the last build's.")
    ] = Path("build/site"),
    public: Public = False,
    base_url: Annotated[
        str | None, Option(metavar="URL", help="Where it will be published, for link previews.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Write the site to a folder. It works from there, with no server.

    \b
    bmref site build --out my-site
    """
    site = bmref.build_site(out, public=public, base_url=base_url)

    def draw(screen: Screen) -> None:
        screen.say(f"Built {site.pages} pages. Open this in a browser:")
        screen.command(str(out / "index.html"))
        if site.mine:
            screen.say(
                f"It includes {count(site.mine, 'card')} with values of yours; --public leaves them out.", "warn"
            )

    drawn(site, as_json, draw).show()


def serve(
    port: Annotated[int, Option(metavar="N", help="0 picks a free one.")] = 8000,
    public: Public = False,
) -> None:
    """Preview the site on this computer only. It leaves no files behind.

    \b
    bmref site serve --port 8000
    """
    from tempfile import TemporaryDirectory

    from bmref.website.serve import server

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that being stopped removes the folder too
    with suppress(KeyboardInterrupt), TemporaryDirectory(prefix="bmref-site-") as folder:
        bmref.build_site(folder, public=public)
        with server(Path(folder), port) as preview:
            write(sys.stdout, f"Serving http://127.0.0.1:{preview.server_port}/ until you press Ctrl+C.\n")
            preview.serve_forever()
