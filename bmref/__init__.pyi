# The public names. `x as x` is how a stub exports a name; __init__.py reads this file too.
from .api.ask import ask as ask
from .api.can import can_activate as can_activate
from .api.can import can_build as can_build
from .api.can import can_cast as can_cast
from .api.can import can_combine as can_combine
from .api.can import can_include as can_include
from .api.can import can_promote as can_promote
from .api.can import setup as setup
from .api.cards import Sets as Sets
from .api.cards import card as card
from .api.cards import search as search
from .api.cards import sets as sets
from .api.options import Options as Options
from .api.own import add as add
from .api.own import export as export
from .api.own import forget as forget
from .api.own import import_file as import_file
from .api.own import template as template
from .api.resolve import resolve_adventure as resolve_adventure
from .api.resolve import resolve_bait as resolve_bait
from .api.resolve import resolve_destroy as resolve_destroy
from .api.resolve import resolve_order as resolve_order
from .api.resolve import resolve_winner as resolve_winner
from .api.rulebook import Rules as Rules
from .api.rulebook import disputes as disputes
from .api.rulebook import rule as rule
from .api.rulebook import rulings as rulings
from .api.site import build_site as build_site
from .errors import BadInput as BadInput
from .errors import UnknownName as UnknownName
from .find.ask import Answers as Answers
from .find.names import Cards as Cards
from .model.card import Card as Card
from .oracle.verdict import Reason as Reason
from .oracle.verdict import Verdict as Verdict

__version__: str
