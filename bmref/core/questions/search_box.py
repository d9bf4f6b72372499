"""What one box makes of a text: a name, a query, a rule's number, a term or a question.

The site's search box and the prompt both draw what `find` gives.
"""

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal

from bmref.core import Value
from bmref.core.cards.card import MAX_NAME
from bmref.core.cards.catalogue import Catalogue
from bmref.core.errors import BadInput
from bmref.core.questions.messages import message
from bmref.core.questions.names import Cards, exact, misspelt, misspelt_in_a_row, named_in_a_row
from bmref.core.questions.rulebook import Rules, rules_named, rules_titled_with
from bmref.core.questions.search.fields import Fields
from bmref.core.questions.search.search import described_with, has_field, is_named, search_with
from bmref.core.words import RULE_NUMBER, name_key, name_words

if TYPE_CHECKING:
    from bmref.core.questions.ask.answers import Answers

QUESTION_WORDS = 4  # with this many plain words to each, a colon is punctuation and not a query's
STORY_WORDS = 10  # with this many, looking for typos in cards' words is slow and finds nothing
SURELY_A_NAME = 7  # a text this long that is a typo away from a card's whole name is that name
_QUERY_SIGNS = r'[:<>=()"“&|/\\^$*\[\]]|(^|\s)[-!+]'
_NOT_OR = r"(^|\s)[-!]|\|"  # with these, "goblin -armory" is no name
_SORT = r"(?:^|\s)(?:--|[–—])sort(?:[\s=]+(\S+))?"  # a phone turns two hyphens into a dash


class Found(Value, frozen=True):
    """`lead` is the command whose answer comes first. The other parts follow it, where there is room."""

    lead: Literal["card", "search", "rule", "ask"]
    cards: Cards | None = None
    rules: Rules | None = None
    answers: "Answers | None" = None
    is_list: bool = False  # the cards of a query, of which none is the best
    wants_ask: bool = False  # it may be a question, and `find` was given nothing to ask


def find(
    catalogue: Catalogue,
    text: str,
    ask: "Callable[[str], Answers] | None",
    playing: Callable[[], Sequence[str]] = tuple,
) -> Found:
    """Raises BadInput for a wrong query or rule number. `playing` gives the names of the sets in play."""
    text, fields = text.strip(), Fields(catalogue, playing)
    if number := re.match(RULE_NUMBER, text.lower()):
        return Found("rule", rules=rules_named(catalogue, text) or _no_such_rule(catalogue, number[1]))
    if sort := re.search(_SORT, text):
        if not sort[1]:
            raise BadInput(message("no-sort"))
        query = text[: sort.start()] + text[sort.end() :]
        return Found("search", search_with(fields, query, sort[1]), is_list=True)
    if listed := described_with(fields, text):
        return Found("search", listed, is_list=True)
    may_be_names = len(text) <= MAX_NAME and not re.search(_NOT_OR, text)
    named = exact(catalogue, text) if may_be_names else []
    if not (named or _is_question(text)) and has_field(fields, text):
        return Found("search", search_with(fields, text), is_list=True)
    if named:
        # Other cards may have the name's words in theirs, or in their text.
        others = _by_words(fields, text, correct=False)
        cards = {card.id: card for card in (*named, *(others.cards if others else ()))}
        return Found("card", Cards(tuple(cards.values())), rules_named(catalogue, text))
    if may_be_names and (several := named_in_a_row(catalogue, text)):
        # Two cards may do something to each other.
        answers = ask(text) if ask and len(several.names) == 2 else None
        return Found("card", several, answers=answers, wants_ask=not ask and len(several.names) == 2)
    if _is_question(text):
        return _as_question(fields, text, ask)
    if re.search(_QUERY_SIGNS, text) and (listed := search_with(fields, text)).cards:
        return Found("search", listed, is_list=True)
    return _as_words(fields, text, ask)


def _plain_words(text: str) -> int:
    return sum(re.sub(r"['’]|[?.,!]+$", "", word).isalpha() for word in text.split())


def _is_question(text: str) -> bool:
    return _plain_words(text) >= QUESTION_WORDS * max(1, len(re.findall("[:<>=]+", text)))


def _no_such_rule(catalogue: Catalogue, number: str) -> Rules:
    chapters = catalogue.chapters()
    chapter = next((chapter for chapter in chapters if number.startswith(f"{chapter.number}.")), None)
    if chapter:
        raise BadInput(message("no-rule", number=number, chapter=chapter.number, last=chapter.size))
    raise BadInput(message("no-chapter", number=number, last=len(chapters)))


def _by_words(fields: Fields, text: str, *, correct: bool) -> Cards | None:
    """None for words that are no query, such as "yes or"."""
    try:
        return search_with(fields, text, correct=correct)
    except BadInput:
        return None


def _as_question(fields: Fields, text: str, ask: "Callable[[str], Answers] | None") -> Found:
    if ask is None:
        return Found("ask", wants_ask=True)
    answers = ask(text)
    if answers.ruling or answers.pair:
        return Found("ask", answers=answers)
    cards = _by_words(fields, text, correct=_plain_words(text) < STORY_WORDS)
    return _merged(fields, text, cards, rules_named(fields.catalogue, text), answers)


def _as_words(fields: Fields, text: str, ask: "Callable[[str], Answers] | None") -> Found:
    """A few words are asked about only if they are neither a term of the game nor plainly a card."""
    rules = rules_named(fields.catalogue, text)
    cards = _by_words(fields, text, correct=not rules)
    if rules:
        return Found("rule", cards if cards and cards.cards else None, rules)
    if cards and cards.cards and _plainly_cards(fields, text, cards):
        return Found("search", cards, rules_titled_with(fields.catalogue, text))
    if not (cards and cards.cards) and len(text) <= MAX_NAME and (several := misspelt_in_a_row(fields.catalogue, text)):
        cards = several
    if ask is None:
        return Found("search", cards, wants_ask=True)
    return _merged(fields, text, cards, None, ask(text))


def _plainly_cards(fields: Fields, text: str, found: Cards) -> bool:
    if found.correction:
        return len(name_key(text)) >= SURELY_A_NAME and found.cards[0] in misspelt(fields.catalogue, text)
    return is_named(fields, text, found.cards[0])


def _merged(fields: Fields, text: str, found: Cards | None, rules: Rules | None, answers: "Answers") -> Found:
    """Cards lead when the words name them, or when `ask` is unsure. A miss is left out if there is a better answer."""
    is_answered = bool(rules or answers.ruling or answers.pair or answers.notes or (answers.sure and answers.answers))
    is_question = _is_question(text)
    if found and found.cards:
        if _plainly_cards(fields, text, found) and not (answers.ruling or answers.pair):
            return Found("search", found, rules, answers)
        found = None if found.correction and is_answered else found
    elif found and _starts_like_a_card(fields.catalogue, text, found) and not (is_question and answers.answers):
        return Found("search", Cards((), suggestions=found.suggestions), rules, answers)
    elif is_answered or is_question:
        found = None
    elif found and answers.answers:
        return Found("ask", Cards((), suggestions=found.suggestions) if found.suggestions else None, rules, answers)
    lead: Literal["ask", "search"] = "ask" if is_answered or is_question or not found else "search"
    return Found("rule" if rules else lead, found, rules, answers)


def _starts_like_a_card(catalogue: Catalogue, text: str, missed: Cards) -> bool:
    """Then it is more likely that card than a question, or a card that is not on file."""
    first = name_words(text)[:1]
    return any(name_words(name)[:1] == first for name in missed.suggestions) and not catalogue.names_by_key(first)
