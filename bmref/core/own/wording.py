"""Finds the phrase that an owner wrote, or names the nearest ones."""

import re
from collections.abc import Iterable, Sequence

from bmref.core.cards.polish import in_english
from bmref.core.own.phrases import Choice, Filled, Phrase, Phrases
from bmref.core.own.placing import NotTaught
from bmref.core.words import NUMBERS, listing, most_alike

NEAREST = 3
MAX_HINTS = 200  # looking for the nearest is slow, and a sheet may be wrong in every row
# Other words for the very same thing.
_SYNONYMS = (
    (re.compile(r"\ban\b"), "a"),
    (re.compile(r"^\s*deal\b"), ""),
    (re.compile(r"\b(standing )?in (this|the host) room\b"), "here"),
    (re.compile(r"\bonce per turn\b"), "once a turn"),
    (re.compile(r"\bthe host room\b"), "this room"),
    (re.compile(r"\broom card"), "room"),
    (re.compile(r"\bspell card"), "spell"),
    *((re.compile(rf"\b{word}\b"), digit) for word, digit in NUMBERS.items() if word not in ("a", "an")),
    (re.compile(r"\b(heal|kill) 1\b"), r"\1 a"),
    (re.compile(r"['’](?=s\b)"), ""),
)


def phrase_key(text: str) -> str:
    """Letter case, spacing, plurals, a full stop and a few synonyms do not matter."""
    text = " ".join(text.lower().replace("−", "-").replace("–", "-").split())
    for other, usual in _SYNONYMS:
        text = other.sub(usual, text)
    return re.sub(r"(?<=room|coin|card|soul)s|(?<=spell|wound)s|(?<=hero|boss)es|(?<=\D)\.$", "", "".join(text.split()))


class Wordings:
    """Reads text as one of some phrases, from left to right."""

    def __init__(self, table: Phrases, phrases: Sequence[Phrase]) -> None:
        self._table = table
        self._phrases = [(phrase, [phrase_key(words) for words in phrase.between_blanks]) for phrase in phrases]
        self._hints = 0
        self._keyed: dict[str, list[tuple[str, Choice]]] = {}

    def get(self, text: str) -> Filled | None:
        key = phrase_key(in_english(text))
        for phrase, fixed in self._phrases:
            if key.startswith(fixed[0]) and key.endswith(fixed[-1]):
                chosen = self._chosen(key, fixed, phrase.blanks)
                if chosen is not None:
                    return Filled(phrase, chosen)
        return None

    def _chosen(self, key: str, fixed: list[str], blanks: list[str]) -> dict[str, Choice] | None:
        """The choices with which the fixed words and the blanks between them spell the key."""
        if not blanks:
            return {} if key == fixed[0] else None
        for choice_key, choice in self._choices(blanks[0]):
            if key.startswith(start := fixed[0] + choice_key):
                rest = self._chosen(key[len(start) :], fixed[1:], blanks[1:])
                if rest is not None:
                    return {blanks[0]: choice} | rest
        return None

    def _choices(self, blank: str) -> list[tuple[str, Choice]]:
        """Each choice under its key. "A spell" may be written "1 spell", and "1 coin" "a coin"."""
        if blank not in self._keyed:
            self._keyed[blank] = [
                (phrase_key(words), choice)
                for choice in self._table.choices(blank)
                for words in dict.fromkeys(
                    [choice.words, re.sub(r"^an? ", "1 ", choice.words), re.sub(r"^1 ", "a ", choice.words)]
                )
            ]
        return self._keyed[blank]

    def find(self, text: str, before: str = "", after: str = "") -> Filled:
        """The nearest are given with what stood `before` and `after`, so that copying one loses no price or moment."""
        if found := self.get(text):
            return found
        if re.search(r"\b(until|this turn)\b", text, re.IGNORECASE):
            raise NotTaught('Leave out how long it lasts. After a moment, a price or "use:", it lasts the turn.')
        self._hints += 1
        if self._hints > MAX_HINTS:
            raise NotTaught("That is not understood. `bmref effects` lists the phrases.")
        nearest = listing(
            (f'"{before}{way.words}{after}"' for way in self._nearest(phrase_key(in_english(text[:100])))), "or"
        )
        printed = " Printed wording goes under text, or a level." if text.rstrip().endswith(".") else ""
        raise NotTaught(f"That is not understood. The nearest: {nearest}. `bmref effects` lists them all.{printed}")

    def _nearest(self, key: str) -> list[Filled]:
        """The few phrases that come closest, each filled in the way that comes closest."""
        ways = []
        for way in _closest(key, [self._roughly_filled(phrase, key) for phrase, _ in self._phrases], 2 * NEAREST):
            for blank in self._table.worded(way.phrase):
                way = _closest(key, [way.having(blank, choice) for _, choice in self._choices(blank)], 1)[0]
            ways.append(way)
        return _closest(key, ways, NEAREST)

    def _roughly_filled(self, phrase: Phrase, key: str) -> Filled:
        """Each blank takes the longest of its choices that was typed, or else its example."""
        way = self._table.example(phrase)
        for blank in phrase.blanks:
            if typed := [choice for choice_key, choice in self._choices(blank) if choice_key.lstrip("+") in key]:
                way = way.having(blank, max(typed, key=lambda choice: len(choice.words)))
        return way


def _closest(key: str, ways: Iterable[Filled], most: int) -> list[Filled]:
    by_key = {phrase_key(way.words): way for way in ways}
    keys = list(by_key)
    return [by_key[keys[at]] for at in most_alike(key, keys, 0)[:most]]
