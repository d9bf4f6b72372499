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
from bmref.core.words import count

Public = Annotated[bool, Option("--public", help="Leave out your own cards and wording, for a site to publish.")]


def build(
    out: Annotated[
        Path, Option(metavar="DIR", readable=False, help="An empty or new folder, or the last build's.")
    ] = Path("build/site"),
    public: Public = False,
    base_url: Annotated[
        str | None, Option(metavar="URL", help="Where it will be published. Leaves out your own cards too.")
    ] = None,
    with_mine: Annotated[bool, Option("--with-mine", help="Publish your own cards and wording after all.")] = False,
    as_json: Json = False,
) -> None:
    """Write the site to a folder. It works from there, with no server.

    \b
    bmref site build --out my-site
    """
    site = bmref.build_site(out, public=public, base_url=base_url, with_mine=with_mine)

    def draw(screen: Screen) -> None:
        screen.say(f"Built {site.pages} pages. Open this in a browser:")
        screen.command(str(out / "index.html"))
        if site.mine:
            mend = "mind that printed wording is the publisher's" if with_mine else "--public leaves them out"
            screen.say(f"It includes {count(site.mine, 'card')} with values of yours; {mend}.", "warn")
        elif base_url and not (public or with_mine):
            screen.say("Any cards and wording of yours are left out; --with-mine puts them in.", "dim")
        if site.house:
            screen.say(f"It follows your {count(site.house, 'house ruling')}, and shows readers so.", "warn")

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
    with (
        suppress(KeyboardInterrupt),
        TemporaryDirectory(prefix="bmref-site-") as folder,
        server(Path(folder), port) as preview,  # a busy port is refused before the work
    ):
        bmref.build_site(folder, public=public)
        write(sys.stdout, f"Serving http://127.0.0.1:{preview.server_port}/ until you press Ctrl+C.\n")
        preview.serve_forever()
