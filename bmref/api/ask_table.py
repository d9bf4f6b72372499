"""What `ask` takes from the remembered table: the game, and questions about a player, as in "can Ann build Spike"."""

import re

from bmref.api.options import Options
from bmref.api.seats import as_one_word
from bmref.errors import BadInput
from bmref.find.names import exact
from bmref.find.reading import OracleQuestion
from bmref.model.line import line_name
from bmref.model.stand_in import stand_in
from bmref.model.words import NUMBERS, words
from bmref.store.library import Library
from bmref.store.table_store import TABLE, StoredTable

_LONGEST = 200
_ASKS = {"build": "build", "promote": "promote", "cast": "cast", "use": "activate", "activate": "activate"}
_ABOUT_A_PLAYER = re.compile(
    rf"(?:can|may|could) (?P<who>.+?) (?:still )?(?P<verb>{'|'.join(_ASKS)})"
    r"(?: (?:an? |her |his |their )?(?P<card>.+?))??"
    r"(?: level (?P<level>[1-3]|one|two|three))?"
    r"(?: (?:on|at|in) (?:slot |room )?(?P<slot>[1-5])| (?P<new>in a new slot))?(?: now| this turn)?"
)


def table_if_readable() -> StoredTable | None:
    """`ask` can do without the table, so a damaged one does not stop it."""
    try:
        return TABLE.read().table
    except BadInput:
        return None


def with_its_game(library: Library, options: Options, table: StoredTable | None) -> Options:
    """The table gives the settings that the options leave out, unless they tell of a game of another size."""
    if table is None or options.get("players") not in (None, len(table.seats)):
        return options
    sets = options.get("sets") or [code for code in table.sets if code in library.sets]
    return Options(players=len(table.seats), sets=sets, edition=options.get("edition") or table.edition)


def about_a_player(library: Library, question: str, table: StoredTable | None) -> OracleQuestion | None:
    """None unless every word is accounted for. The player is in `facts`, under "for"."""
    found = _ABOUT_A_PLAYER.fullmatch(" ".join(words(question))) if len(question) <= _LONGEST else None
    if not (table and found):
        return None
    places = [place for place, seat in enumerate(table.seats, 1) if words(seat.name) == found["who"].split()]
    ask, typed = _ASKS[found["verb"]], found["card"] or ""
    cards = [card] if (card := stand_in(typed)) else exact(library, typed) if typed else []
    cards = [card for card in cards if card.set in table.sets] or cards
    at = "new" if found["new"] else found["slot"] or ""
    if ask == "promote":
        clear = (typed in ("", "miniboss") and at != "new") or (len(cards) == 1 and not at)
    else:
        clear = len(cards) == 1 and (ask == "build" or not at)
    level = NUMBERS.get(found["level"], found["level"])
    clear = clear and (not level or (ask == "activate" and cards[0].kind == "miniboss"))
    if len(places) != 1 or found["who"] in ("i", "we", "you") or not clear:
        return None
    name = table.seats[places[0] - 1].name
    if ask == "promote" and typed not in ("", "miniboss"):
        if cards[0].kind != "miniboss":
            return None
        reading = f"Can {name} promote {cards[0].label}, as the table stands?"
        return OracleQuestion(reading, ask, "", "", "", cards[0].name, {"for": as_one_word(name)})
    card_named = "" if ask == "promote" else line_name(cards[0])
    what = "a miniboss" if ask == "promote" else cards[0].label if cards[0].id else f"a {card_named}"
    what += f" at level {level}" if level else ""
    where = " in a new slot" if at == "new" else f" at slot {at}" if at else ""
    facts = {"for": as_one_word(name)} | ({"level": level} if level else {})
    reading = f"Can {name} {found['verb']} {what}{where}, as the table stands?"
    return OracleQuestion(reading, ask, card_named, "", "", at, facts)
