"""Questions in a player's own words."""

from collections.abc import Sequence

from msgspec.structs import replace

from bmref.api.records import stored_records
from bmref.core.errors import BadInput
from bmref.core.questions.ask import answers
from bmref.core.questions.ask.answers import Answers
from bmref.core.questions.ask.index import Settings
from bmref.core.words import first_few, words
from bmref.store.database import with_library
from bmref.store.library import Library
from bmref.store.table_store import table_outline

Sets = str | Sequence[str] | None
_SORTS = ("room", "trap", "monster", "spell", "hero", "boss", "bos", "miniboss", "minibos", "item", "card")
_LONGEST_DESCRIPTION = 8  # in words
_NAMES_SHOWN = 12


def ask(question: str, *, players: int | None = None, edition: str | None = None, sets: Sets = None) -> Answers:
    """The best few quotations from the reference; none if the question is not about the rules.

    A question that names its cards also gets the oracle's `ruling`. The options describe the game at hand, and the
    question's own words win over them. The remembered table gives what they leave out.

    >>> ask("can Robobas be built next to Spike").ruling.verdict
    'no'
    """
    return asked(question, players, edition, sets, brief=False)


def asked(question: str, players: int | None, edition: str | None, sets: Sets, *, brief: bool) -> Answers:
    def answer(library: Library) -> Answers:
        settings = _settings(library, players, edition, sets)
        found = answers.ask(stored_records(library), library.ask, question, settings, brief=brief)
        return found if found.named or found.notes else _with_described_cards(library, question, found)

    return with_library(answer)


def _with_described_cards(library: Library, question: str, found: Answers) -> Answers:
    """ "Monster rooms with 3 damage" asks for cards. Only such a question is worth loading the search for."""
    said = words(question)
    has_a_sort = any(word.removesuffix("s").removesuffix("e") in _SORTS for word in said)
    if not has_a_sort or len(said) > _LONGEST_DESCRIPTION or said[0] in library.ask.lexicon.asking:
        return found
    from bmref.core.questions.search.search import described

    cards = described(library, question)
    if not (cards and cards.cards):
        return found
    note = f"Such cards: {first_few(cards.names, _NAMES_SHOWN)}. `bmref search` lists them."
    return replace(found, named=tuple(card.id for card in cards.cards), notes=(note,))


def _settings(library: Library, players: int | None, edition: str | None, sets: Sets) -> Settings:
    """The table gives what the options leave out, unless they tell of a game of another size."""
    try:
        table = table_outline()
    except BadInput:  # `ask` can do without the table, so a damaged one does not stop it
        table = None
    seats = tuple(seat.name for seat in table.seats) if table else ()
    if table and players in (None, len(seats)):
        players, edition = len(seats), edition or table.edition
        sets = sets or [code for code in table.sets if code in library.sets]
    if players is None and edition is None and not sets:
        return Settings()
    from bmref.core.questions.oracle.options import Options, read_game

    game = read_game(stored_records(library), Options(players=players, edition=edition, sets=sets))
    return Settings(game.players, game.edition if edition else None, tuple(game.codes), seats)
