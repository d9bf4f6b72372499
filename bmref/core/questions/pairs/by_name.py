"""A pair from the names of its cards."""

from bmref.core.errors import BadInput, UnknownName
from bmref.core.questions.names import exact
from bmref.core.questions.oracle.naming import Namer, Picks
from bmref.core.questions.oracle.options import read_game
from bmref.core.questions.oracle.records import Records
from bmref.core.questions.pairs.pair import pair_of
from bmref.core.questions.pairs.values import Pair, Piece, Setting
from bmref.core.table.line import read_level, unquoted
from bmref.core.words import listing

MAX_WORDS = 24


def pair(records: Records, *cards: str, edition: str | None = None, sets: str | None = None) -> Pair:
    """What each of two cards does to the other. A miniboss may come with its level: "Spike@2"."""
    codes = read_game(records, {"sets": sets, "edition": edition}).codes
    names = _two_names(records, codes, cards)

    def read(picks: Picks) -> tuple[Namer, list[Piece]]:
        namer = Namer(records.catalogue, codes, picks)
        pieces = [_piece(namer, name) for name in names]
        namer.check()
        return namer, pieces

    namer, pieces = read({})
    readings = [pieces, *(read(picks)[1] for picks in namer.other_readings())]
    if any(_abilities(reading) != _abilities(pieces) for reading in readings):
        raise _shared_name(namer)
    return pair_of(records, pieces[0], pieces[1], Setting(edition=edition))


def _abilities(pieces: list[Piece]) -> list[object]:
    """Two printings of one card give the same pair."""
    return [(piece.card.abilities, piece.card.treasure, piece.card.health) for piece in pieces]


def _shared_name(namer: Namer) -> UnknownName:
    names = {name: cards for (_, name), cards in namer.shared.items()}
    could = " ".join(f'"{name}" could be {listing((c.label for c in cards), "or")}.' for name, cards in names.items())
    return UnknownName(
        f"{could} Give its number, or narrow it with --sets.",
        {name: cards[0].id for name, cards in names.items()},
        {name: [card.id for card in cards] for name, cards in names.items()},
    )


def _two_names(records: Records, codes: list[str], typed: tuple[str, ...]) -> list[str]:
    """Names need no quotes, if the words part into two cards in one way only."""
    said = [word for text in typed for word in text.split()]
    if len(typed) == 2 and not exact(records.catalogue, " ".join(typed)):
        return list(typed)
    splits = [[said[:cut], said[cut + gap :]] for cut in range(1, min(len(said), MAX_WORDS)) for gap in (0, 1)]
    found: dict[tuple[str, ...], list[str]] = {}
    for first, second in splits:
        joiner = said[len(first) : len(said) - len(second)]
        names, namer = [" ".join(first), " ".join(second)], Namer(records.catalogue, codes, {})
        if (
            second
            and joiner in ([], ["and"], ["vs"], ["with"], ["+"])
            and "@" not in " ".join(first[:-1] + second[:-1])
        ):
            ids = tuple(namer.card(unquoted(read_level(name)[0])).id for name in names)
            if not namer.misses:
                found.setdefault(ids, names)
    if len(found) != 1:
        raise BadInput('Give two cards, each in quotes: bmref pair Counterspell "Bottomless Pit"')
    return next(iter(found.values()))


def _piece(namer: Namer, text: str) -> Piece:
    name, level = read_level(text)
    card = namer.card(unquoted(name))
    if level and card.kind != "miniboss" and name not in namer.misses:
        raise BadInput(f"Only a miniboss has levels, and {card.name} is not one. Leave the level out.")
    return Piece(card, level)
