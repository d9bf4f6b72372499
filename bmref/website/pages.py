"""Renders every file of the site, in memory."""

import hashlib
import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from bmref import paths
from bmref.core import words
from bmref.core.cards import ability, addresses, card
from bmref.core.cards.rules import EDITION_NAMES
from bmref.core.documents import dumps
from bmref.core.page import card_list
from bmref.core.page.planner import boxes
from bmref.core.table.game import PHASE_NAMES
from bmref.core.verdicts.messages.windows import WINDOWS
from bmref.own.writing import as_json
from bmref.website import pixels, prose
from bmref.website.card_pages import CardPages, ruled_cards
from bmref.website.content import Content
from bmref.website.links import Linker, card_links
from bmref.website.scripts import script_files
from bmref.website.turn_chart import turn_chart

Files = dict[str, bytes]
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # HTML has no way to write these
_TOP_PAGES = (
    "index", "search", "cards", "sets", "planner", "rules", "glossary", "rulings", "disputes", "aid", "board",
    "downloads", "404",
)  # fmt: skip


def render_site(content: Content, base_url: str | None) -> Files:
    linker = Linker(content)
    environment = _environment(content, linker, base_url)
    environment.globals["script_folder"], scripts = script_files(content)
    files = _static() | _downloads(content) | scripts
    for path, template, values in _pages(content, linker, environment, files):
        html = environment.get_template(template).render(values, path=path, root="../" * path.count("/"))
        files[path] = _CONTROL.sub("\ufffd", html).encode()
    if base_url is None and any(card.mine for card in content.cards.values()):
        files[".gitignore"] = b"# This site holds your own cards. To publish it, build it with --base-url.\n*\n"
    files["sw.js"] = _service_worker(files)
    return files


def _pages(
    content: Content, linker: Linker, environment: Environment, files: Files
) -> Iterator[tuple[str, str, dict[str, Any]]]:
    shared = {
        "boxes": boxes(content.sets),
        "ruled_cards": ruled_cards(content),
        "card_list": card_list,
        "chart": turn_chart(content),
        "sizes": {name: len(files[name]) for name in files if name.startswith("downloads/")},
    }
    for name in _TOP_PAGES:
        yield f"{name}.html", f"{name}.html", shared

    def figure(name: str, **values: object) -> str:
        return environment.get_template(f"figures/{name}.html").render(shared, path="", root="", **values)

    for page in sorted((paths.SITE / "pages").glob("*.md")):
        heading, summary, body = page.read_text("utf-8").split("\n\n", 2)
        html = prose.render(body, linker, figure)
        yield f"{page.stem}.html", "prose.html", {"heading": heading.lstrip("# "), "summary": summary, "body": html}
    for chapter in content.chapters:
        yield addresses.chapter(chapter.id), "chapter.html", {"chapter": chapter}
    card_pages = CardPages(content)
    for one in content.cards.values():
        yield addresses.card(one.id), "card.html", {"card": one, "notes": card_pages.notes(one)}
    for code, card_set in content.sets.items():
        yield addresses.card_set(code), "set.html", {"set": card_set, "cards": content.by_set[code]}


def _environment(content: Content, linker: Linker, base_url: str | None) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(paths.TEMPLATES), autoescape=True, undefined=StrictUndefined, auto_reload=False,
        trim_blocks=True, lstrip_blocks=True,
    )  # fmt: skip

    @pass_context
    def linked(context: Context, text: str, about: tuple[str, ...] = (), here: str | None = None) -> Markup:
        return linker.link(text, context["root"], here or context["path"], about)

    @pass_context
    def cite(context: Context, citations: tuple[str, ...]) -> Markup:
        return linker.cite(citations, context["root"])

    environment.filters.update(linked=linked, slug=words.slug, cite=cite, card_links=card_links)
    environment.globals.update(
        site=content,
        to=addresses,
        base_url=base_url and base_url.rstrip("/") + "/",
        sprites=Markup("").join(Markup('<path id="i-{}" d="{}"/>').format(*icon) for icon in pixels.icons().items()),
        creature=pixels.creature,
        treasure_words=card.icons,
        EDITION_NAMES=EDITION_NAMES,
        KINDS=card.KINDS,
        LEVELS=ability.LEVELS,
        LEVEL_COSTS=card.LEVEL_COSTS,
        TREASURES=ability.TREASURES,
        PHASE_NAMES=PHASE_NAMES,
        WINDOWS=WINDOWS,
    )
    # These are on many pages, so draw each once.
    environment.globals["tile_of"] = cache(lambda id, root: parts["tile"](content.cards[id], root))
    parts = vars(environment.get_template("parts.html").module)
    parts |= {name: cache(parts[name]) for name in ("icon", "mark", "rule_link")}
    return environment


def _static() -> Files:
    files = {
        path.relative_to(paths.SITE / "static").as_posix(): path.read_bytes()
        for path in sorted((paths.SITE / "static").iterdir())
    }
    styles = b"\n".join(path.read_bytes() for path in sorted((paths.SITE / "css").glob("*.css")))
    styles = re.sub(rb"/\*.*?\*/", b"", styles, flags=re.DOTALL)
    return files | {"site.css": re.sub(rb";?\s*(})\s*|\s*([{;])\s*", rb"\1\2", styles), ".nojekyll": b""}


def _downloads(content: Content) -> Files:
    rulebook = {
        "chapters": content.chapters, "rules": list(content.rules.values()), "rulings": content.rulings,
        "disputes": list(content.disputes.values()), "terms": content.terms, "sources": list(content.sources.values()),
    }  # fmt: skip
    return {
        "downloads/cards.json": as_json(content.cards.values(), content.sets),
        "downloads/rules.json": f"{dumps(rulebook)}\n".encode(),
        "downloads/bmref.sqlite": content.database,
    }


def _service_worker(files: Files) -> bytes:
    """Its version is a hash of the site, so that a rebuilt site replaces the cached one."""
    kept = sorted(name for name in files if not name.startswith(("downloads/", ".")))
    version = hashlib.sha256()
    for name in kept:
        version.update(name.encode() + files[name])
    header = f"const VERSION = {json.dumps(version.hexdigest()[:16])};\nconst FILES = {json.dumps(kept)};\n"
    return header.encode() + (paths.SITE / "sw.js").read_bytes()
