"""The static site."""

import re
from os import PathLike
from pathlib import Path

from bmref.errors import BadInput
from bmref.model import Value
from bmref.store.database import with_library
from bmref.website.content import Content
from bmref.website.pages import render_site
from bmref.website.publish import publish, written_before


class Site(Value, frozen=True):
    out: str
    pages: int
    files: int
    removed: int  # stale files of the last build
    mine: int  # cards with values of the user's


def build_site(out: str | PathLike[str] = "build/site", *, public: bool = False, base_url: str | None = None) -> Site:
    """Write the site. `public` leaves out the user's own cards; `base_url` completes the link previews."""
    written_before(Path(out))  # refuse a wrong folder before the work
    if base_url is not None and not re.fullmatch(r"https?://[^\s?#]+", base_url):
        raise BadInput(f'"{base_url}" is no site address. Give one such as https://example.org/bmref/.')
    content = with_library(Content, mine=not public)
    files = render_site(content, base_url)
    removed = publish(files, Path(out))
    pages = sum(name.endswith(".html") for name in files)
    mine = sum(bool(card.mine) for card in content.cards.values())
    return Site(str(out), pages, len(files), removed, mine)
