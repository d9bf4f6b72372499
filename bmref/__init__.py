"""An unofficial Boss Monster reference. docs/api.md describes these calls, which mirror the commands."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bmref.api.can import can_activate, can_build, can_cast, can_combine, can_include, can_promote, setup
    from bmref.api.cards import Sets, card, search, sets
    from bmref.api.options import Options
    from bmref.api.own import add, export, forget, import_file, template
    from bmref.api.resolve import resolve_adventure, resolve_bait, resolve_destroy, resolve_order, resolve_winner
    from bmref.api.rulebook import Rules, ask, disputes, rule, rulings
    from bmref.api.site import build_site
    from bmref.errors import BadInput, UnknownName
    from bmref.find.ask import Answers
    from bmref.find.names import Cards
    from bmref.model.card import Card
    from bmref.oracle.verdict import Reason, Verdict

__version__ = "0.1.0"
__all__ = [
    "Answers", "BadInput", "Card", "Cards", "Options", "Reason", "Rules", "Sets", "UnknownName", "Verdict", "add",
    "ask", "build_site", "can_activate", "can_build", "can_cast", "can_combine", "can_include", "can_promote", "card",
    "disputes", "export", "forget", "import_file", "resolve_adventure", "resolve_bait", "resolve_destroy",
    "resolve_order", "resolve_winner", "rule", "rulings", "search", "sets", "setup", "template",
]  # fmt: skip
_HOMES = {
    "api.can": "can_activate can_build can_cast can_combine can_include can_promote setup",
    "api.cards": "Sets card search sets",
    "api.options": "Options",
    "api.own": "add export forget import_file template",
    "api.resolve": "resolve_adventure resolve_bait resolve_destroy resolve_order resolve_winner",
    "api.rulebook": "Rules ask disputes rule rulings",
    "api.site": "build_site",
    "errors": "BadInput UnknownName",
    "find.ask": "Answers",
    "find.names": "Cards",
    "model.card": "Card",
    "oracle.verdict": "Reason Verdict",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Import on first use, so that each command loads only what it needs."""
        for home, names in _HOMES.items():
            if name in names.split():
                return getattr(import_module(f"bmref.{home}"), name)
        raise AttributeError(f"module 'bmref' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
