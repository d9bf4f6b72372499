"""The static site."""

import re
from os import PathLike
from pathlib import Path

from bmref.core import Value
from bmref.core.errors import BadInput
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
    house: int  # house rulings, which every build carries


def build_site(
    out: str | PathLike[str] = "build/site",
    *,
    public: bool = False,
    base_url: str | None = None,
    with_mine: bool = False,
) -> Site:
    """Write the site. `base_url` is where it will be published, for link previews.

    With that or `public`, the user's own cards and wording are left out, unless `with_mine` asks for them.
    """
    if public and with_mine:
        raise BadInput("--public leaves your cards out, and --with-mine puts them in. Give one of the two.")
    written_before(Path(out))  # refuse a wrong folder before the work
    if base_url is not None and not re.fullmatch(r"https?://[^\s?#]+", base_url):
        raise BadInput(f'"{base_url}" is no site address. Give one such as https://example.org/bmref/.')
    content = with_library(Content, mine=with_mine or not (public or base_url))
    files = render_site(content, base_url)
    removed = publish(files, Path(out))
    pages = sum(name.endswith(".html") for name in files)
    mine = sum(bool(card.mine) for card in content.cards.values())
    return Site(str(out), pages, len(files), removed, mine, len(content.house))
