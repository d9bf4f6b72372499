"""Plain words that describe cards, as a query: "base set thief traps", "monster rooms with 3 damage"."""

import re

from bmref.core.cards.card import MAX_NAME_WORDS
from bmref.core.questions.search.fields import Choice, Fields
from bmref.core.words import NUMBERS, words

_FILLERS = (
    "all", "any", "are", "card", "cards", "every", "find", "from", "in", "list", "me", "of", "set", "show", "the",
    "there", "what", "which", "with", "treasure", "expansion", "have", "has", "deal", "deals", "dealing", "do", "that",
)  # fmt: skip
_BEFORE = {
    "at least": ">=", "at most": "<=", "more than": ">", "over": ">", "above": ">", "less than": "<",
    "fewer than": "<", "under": "<", "below": "<", "exactly": "=",
}  # fmt: skip
_AFTER = {"or more": ">=", "or less": "<=", "or fewer": "<="}
_UNITS = {"damage": "damage", "dmg": "damage", "xp": "xp", "health": "health", "hp": "health", "copies": "copies"}
_AMOUNT = (
    rf"(?:(?P<before>{'|'.join(_BEFORE)}) )?(?P<number>[0-9]{{1,6}}|one|two|three|four|five) "
    rf"(?:(?P<between>{'|'.join(_AFTER)}) )?(?P<unit>{'|'.join(_UNITS)})(?: (?P<after>{'|'.join(_AFTER)}))?\b"
)


def as_query(text: str, fields: Fields) -> str | None:
    """None unless every word is understood, and they narrow the cards in a way that a query would not read."""
    if re.search(r'[-:<>=()"|&!+]', text):
        return None
    said = words(text)
    opening, says_cards = " ".join(said[:2]), "cards" in said
    wants_all = said[-2:] == ["are", "there"]
    if not said or said[0] in ("do", "are", "have", "has"):  # it wants a yes or a no
        return None
    terms: list[str] = []
    choices: list[Choice] = []
    says_more = False
    while said:
        choice, size = _choice_at(said, fields)
        deed = fields.choice("does", said[1]) if said[0] == "that" and said[1:] else None
        if choice:
            choices.append(choice)
            says_more = says_more or not fields.choice("", " ".join(said[:size]))
        elif deed:
            choices.append(deed)
            size, says_more = 2, True
            # In "that draw a Spell", the Spell is no kind of the cards that are sought.
            at = 3 if said[2:3] in (["a"], ["an"]) else 2
            done_to = fields.choice("kind", said[at]) if said[at:] else None
            if done_to:
                terms += [] if done_to == ("kind", "hero") else [f"text:{done_to[1]}"]
                size = at + 1
        elif said[0] in _FILLERS:
            size, says_more = 1, True
        elif amount := re.match(_AMOUNT, " ".join(said)):
            operator = _BEFORE.get(amount["before"]) or _AFTER.get(amount["between"] or amount["after"]) or "="
            terms.append(f"{_UNITS[amount['unit']]}{operator}{NUMBERS.get(amount['number'], amount['number'])}")
            size, says_more = len(amount[0].split()), True
        else:
            return None
        said = said[size:]
    is_sort = any(field in ("kind", "type") for field, _ in choices)
    narrows = wants_all or len(choices) + len(terms) > 1 if is_sort else says_cards and bool(choices or terms)
    # "What are Epic Heroes" asks about the rules.
    defines = opening in ("what are", "what do") and not terms and all(f in ("kind", "type", "is") for f, _ in choices)
    if defines or not (says_more and narrows):
        return None
    return " ".join([*(f"{field}:{value}" for field, value in dict.fromkeys(choices)), *terms])


def _choice_at(said: list[str], fields: Fields) -> tuple[Choice | None, int]:
    """The sort of card or the set that the first words name, and how many words that takes."""
    for size in range(min(len(said), MAX_NAME_WORDS), 0, -1):
        phrase = " ".join(said[:size])
        if said[0] != "the" and (choice := fields.choice("", phrase) or fields.choice("set", phrase)):
            return choice, size
    return None, 0
