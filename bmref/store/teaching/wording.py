"""Finds the phrase that an owner wrote, or names the nearest ones."""

import re
from collections.abc import Iterable

from bmref.model.phrases import Filled, Phrase, Phrases
from bmref.model.words import listing
from bmref.store.teaching.placing import NotTaught

NEAREST = 3
# Other words for the very same thing.
_SYNONYMS = {
    r"\ban\b": "a",
    r"^\s*deal\b": "",
    r"\bin (this|the host) room\b": "here",
    r"\bonce per turn\b": "once a turn",
    r"\bthe host room\b": "this room",
}


def phrase_key(text: str) -> str:
    """Letter case, spacing, plurals, a full stop and a few synonyms do not matter."""
    text = " ".join(text.lower().replace("−", "-").replace("–", "-").split())
    for other, usual in _SYNONYMS.items():
        text = re.sub(other, usual, text)
    return re.sub(r"(?<=room|coin)s|(?<=\D)\.$", "", "".join(text.split()))


class Wordings:
    """Every way to fill some phrases."""

    def __init__(self, table: Phrases, phrases: Iterable[Phrase]) -> None:
        self._by_key = {phrase_key(way.words): way for phrase in phrases for way in table.every_way(phrase)}

    def get(self, text: str) -> Filled | None:
        return self._by_key.get(phrase_key(text))

    def find(self, text: str, before: str = "", after: str = "") -> Filled:
        """The nearest are given with what stood `before` and `after`, so that copying one loses no price or moment."""
        if found := self.get(text):
            return found
        nearest = listing((f'"{before}{words}{after}"' for words in self._nearest(text)), "or")
        if re.search(r"\b(until|this turn)\b", text, re.IGNORECASE):
            raise NotTaught('Leave out how long it lasts. After a moment, a price or "use:", it lasts the turn.')
        printed = " Printed wording goes under text, or a level." if text.rstrip().endswith(".") else ""
        raise NotTaught(f"That is not understood. The nearest: {nearest}. `bmref effects` lists them all.{printed}")

    def _nearest(self, text: str) -> list[str]:
        """The best way to fill each of the few phrases that come closest."""
        from rapidfuzz import fuzz, process

        best: dict[str, str] = {}
        for key, _, _ in process.extract(phrase_key(text)[:100], sorted(self._by_key), scorer=fuzz.ratio, limit=None):
            way = self._by_key[key]
            best.setdefault(way.phrase.words, way.words)
            if len(best) == NEAREST:
                break
        return list(best.values())
