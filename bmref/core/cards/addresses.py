"""Page addresses, relative to the site's root. They are public: add to them, never change one."""

import re

from bmref.core.cards.rules import Rule
from bmref.core.words import slug

_DEVICES = re.compile(r"CON|PRN|AUX|NUL|COM[0-9]|LPT[0-9]", re.IGNORECASE)


def _page(name: str) -> str:
    """Windows keeps its devices' names for itself, whatever the extension, so those get an underscore."""
    return f"{name}_.html" if _DEVICES.fullmatch(name) else f"{name}.html"


def card(id: str) -> str:
    return f"cards/{_page(id)}"


def pair(id: str, other: str, level: int | None = None, other_level: int | None = None) -> str:
    """What two cards do to each other, on the first one's page."""
    levels = (f"&level={level}" if level else "") + (f"&with-level={other_level}" if other_level else "")
    return f"{card(id)}?with={other}{levels}#with"


def card_set(code: str) -> str:
    return f"sets/{_page(code)}"


def chapter(id: str) -> str:
    return f"rules/{id}.html"


def rule(rule: Rule) -> str:
    return f"{chapter(rule.chapter)}#{rule.id}"


def term(name: str) -> str:
    return f"glossary.html#{slug(name)}"


def ruling(id: str) -> str:
    return f"rulings.html#{id}"


def dispute(id: str) -> str:
    return f"disputes.html#{id}"


def source(id: str) -> str:
    return f"about.html#source-{id}"
