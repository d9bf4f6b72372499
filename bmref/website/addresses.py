"""Page addresses, relative to the site's root. They are public: add to them, never change one."""

from bmref.model.rules import Rule
from bmref.model.words import slug


def card(id: str) -> str:
    return f"cards/{id}.html"


def card_set(code: str) -> str:
    return f"sets/{code}.html"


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
