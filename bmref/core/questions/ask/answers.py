"""A question in a player's own words: the oracle's ruling if it can be read as one, and quotations."""

from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec.structs import replace

from bmref.core import Value
from bmref.core.errors import BadInput
from bmref.core.questions.ask.commands import command_for
from bmref.core.questions.ask.index import Index, Lexicon, Settings
from bmref.core.questions.ask.quoting import Quotation, quote
from bmref.core.questions.ask.rank import rank
from bmref.core.questions.ask.reading.token import PRONOUNS, Token
from bmref.core.questions.ask.reading.tokeniser import Tokeniser
from bmref.core.questions.ask.terms import Notice
from bmref.core.words import words

if TYPE_CHECKING:
    from bmref.core.questions.ask.ruling.ruling import Ruling
    from bmref.core.questions.oracle.records import Records
    from bmref.core.questions.pairs.values import Pair

MAX_QUESTION = 2000
MAX_WORDS = 90  # a longer story gets quotations alone
_SHORT = 30  # words
# What a question may say besides, and still ask only how to play.
_OF_THE_GAME = ("game", "play", "guid", "start", "new", "learn", "card")


class Answers(Value, frozen=True):
    answers: tuple[Quotation, ...]
    command: str | None = None  # asks the oracle, where it can rule on such a question
    sure: bool = False  # the first answer is very likely the right one
    ruling: "Ruling | None" = None
    pair: "Pair | None" = None  # what the two cards that it names do to each other
    named: tuple[str, ...] = ()  # the ids of all the cards that it names or describes
    notes: tuple[str, ...] = ()  # to be read first
    page: str | None = None  # the page of the site that answers it


def ask(records: "Records", index: Index, question: str, settings: Settings, *, brief: bool = False) -> Answers:
    """If `brief`, a ruling comes alone, with no quotations and no pair."""
    if len(question) > MAX_QUESTION:
        raise BadInput(f"A question may be {MAX_QUESTION} characters long; this one has {len(question)}.")
    if not question.strip():
        raise BadInput("Give a question, such as: bmref ask can i build next to a miniboss")
    notice, rest = _notice(question, index.lexicon)
    if notice and notice.rules:
        teaching = tuple(quote(records.catalogue, [f"rule:{rule}" for rule in notice.rules]))
        return Answers(teaching, sure=True, notes=(notice.text,), page=notice.page)
    if notice:
        return replace(_quoted(records, index, rest, settings, [], is_ruled_on=False), sure=False, notes=(notice.text,))
    is_short = len(words(question)) <= MAX_WORDS
    tokens = Tokeniser(question, records.catalogue, index, settings).tokens() if is_short else []
    named = list(dict.fromkeys(token.card.id for token in tokens if token.card))
    ruling = None
    if named or settings.seats or any(token.tag == "SET" for token in tokens):
        from bmref.core.questions.ask.ruling.choose import ruling_on

        ruling = ruling_on(records, index, tokens, settings)
    if ruling and brief:
        return Answers((), ruling.command, ruling=ruling, named=tuple(named))
    found = _quoted(records, index, question, settings, named, is_ruled_on=bool(ruling))
    pair = _pair(records, found.named, tokens) if len(found.named) == 2 else None
    if ruling:
        return replace(found, command=ruling.command, ruling=ruling, pair=pair)
    return replace(found, pair=pair, notes=_why_no_ruling(tokens, found.named))


def _why_no_ruling(tokens: list[Token], named: tuple[str, ...]) -> tuple[str, ...]:
    """What the question would have to add, where that is plain."""
    tags = [token.tag for token in tokens]
    if (
        len(named) == 2
        and "RESPOND" in tags
        and any(token.value == "destroy" or token.tag == "USE" for token in tokens)
    ):
        return ("Which card goes first can turn on whose turn it is. `bmref resolve order` works that out.",)
    if not named and tags[1:3] in (["DOES", "WHO"], ["CAN", "WHO"]) and tags[3:5] == ["KILL", "NUMBER"]:
        name = tokens[2].value
        if name not in ("me", "other", *PRONOUNS) and not name.startswith("@"):
            return (f"No player called {name.capitalize()} is at your table. List the rooms, or see `bmref table`.",)
    return ()


def _quoted(
    records: "Records", index: Index, question: str, settings: Settings, named: list[str], *, is_ruled_on: bool
) -> Answers:
    """The best few quotations, and then each card that is named."""
    ranking = rank(question, index, settings)
    if not is_ruled_on and not (ranking.keys and len(named) > 1 and len(words(question)) <= _SHORT):
        named = []  # alone, off the topic or in a story, a short name is too likely an everyday word
    cards = records.catalogue.cards_by_id([*named, *ranking.named])
    cards = [card for card in cards if card.id in named or all(card.name != one.name for one in cards[: len(named)])]
    leading = [] if is_ruled_on else _disputes_asked(records, question)
    keys = dict.fromkeys([*leading, *ranking.keys, *(f"card:{card.id}" for card in cards)])
    house: dict[str, str] = {}
    with suppress(BadInput):  # the rules can be quoted though house.json is damaged
        house = dict(records.rulings())
    answers = tuple(quote(records.catalogue, list(keys), house))
    rules = [rule for answer in answers[:2] for rule in answer.rules[:1]]
    command = command_for(words(question), rules, cards, settings.players)
    return Answers(answers, command, ranking.sure, named=tuple(card.id for card in cards))


def _disputes_asked(records: "Records", question: str) -> list[str]:
    """A dispute leads if the question is its own, word for word."""
    said = words(question)
    every = records.catalogue.disputes() if "?" in question else []
    return [f"dispute:{each.id}" for each in every if said in (words(each.title), words(each.house_question or ""))]


def _pair(records: "Records", ids: tuple[str, ...], tokens: list[Token]) -> "Pair":
    from bmref.core.questions.pairs.pair import pair_of
    from bmref.core.questions.pairs.values import Piece

    # Reading the question for a ruling has marked each miniboss with its level.
    levels = {token.card.id: token.marks["level"] for token in tokens if token.card and "level" in token.marks}
    pieces = [
        Piece(card, int(levels[card.id]) if levels.get(card.id) in ("1", "2", "3") else None)
        for card in records.catalogue.cards_by_id(ids)
    ]
    return pair_of(records, pieces[0], pieces[1])


def _notice(question: str, lexicon: Lexicon) -> tuple[Notice | None, str]:
    """What to say first, and the question without the words that called for it."""
    said = f" {' '.join(words(question))} "
    for notice in lexicon.notices:
        rest = said
        for saying in sorted(notice.words, key=lambda saying: -len(saying)):
            rest = rest.replace(f" {saying} ", " ")
        if rest != said:
            asks_more = any(term not in _OF_THE_GAME for term in lexicon.vocabulary.terms(rest.split()))
            if not (notice.rules and asks_more):
                return notice, rest
    return None, question
