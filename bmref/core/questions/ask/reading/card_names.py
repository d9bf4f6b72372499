"""Finds the cards that a question names: in full, by the beginnings of words, with a typo, or as "the Puzzle"."""

from collections.abc import Sequence

from bmref.core.cards.card import MAX_NAME_WORDS, Card
from bmref.core.cards.catalogue import Catalogue
from bmref.core.questions.ask.index import NAME_WORD, Index
from bmref.core.questions.ask.stems import stem
from bmref.core.questions.ask.terms import Name
from bmref.core.questions.typos import nearest
from bmref.core.words import singular

SHORTEST = 4  # the letters of a short name, in all
TYPO_LENGTH = 5  # a shorter word is never taken for a typo
_MOST_ALIKE = 10  # more cards than this are not worth loading to find that they differ


class CardNames:
    """`known` tells for each word whether it is an everyday one, which alone is never a short name."""

    def __init__(
        self, said: list[str], known: list[bool], catalogue: Catalogue, index: Index, sets: Sequence[str]
    ) -> None:
        self.said, self.known, self.catalogue, self.index, self.sets = said, known, catalogue, index, sets
        spelt = ["" if word in ",!" else singular(word) for word in said]
        runs = [
            (start, end, "".join(spelt[start:end]))
            for start in range(len(said))
            for end in range(start + 1, min(len(said), start + MAX_NAME_WORDS) + 1)
            if said[start].isalnum() and said[end - 1].isalnum()
        ]
        names = index.names(key for _, _, key in runs)
        # By its first word: the end of the longest whole name.
        self.whole = {
            start: (end, names[key])
            for start, end, key in runs
            if key in names and self._spells(start, end, names[key])
        }
        self.in_full = [card for _, name in self.whole.values() for card in name.ids]

    def _spells(self, start: int, end: int, name: Name) -> bool:
        """Not every run of the right letters is the name: "rage, spike" and "counter spells" are none."""
        said = self.said[start:end]
        if "," in said and "," not in name.label:
            return False
        return len(said) == 1 or " " in name.label or not (said[-1].endswith("s") and self.known[end - 1])

    def at(self, start: int, *, stressed: bool, beat: int) -> tuple[int, Card | None]:
        """The length of the name that starts here, and its card; no card if it could be several.

        It must be as long as `beat`, the everyday saying here. One that is an everyday saying must be `stressed`.
        """
        end, name = self.whole.get(start, (start, None))
        short_end, ids = self._short(start)
        if name and end >= short_end:
            if end - start < beat or (end - start == beat and name.everyday and not stressed):
                return 0, None
            return end - start, self._one_card(name.ids)
        if short_end - start <= beat:
            return 0, None
        ids = [card for card in ids if card in self.in_full] or ids
        typed = "".join(self.said[start:short_end])
        is_too_short = len(typed) < SHORTEST and not stressed
        if ids[0] not in self.in_full and (is_too_short or self._is_a_first_name(typed, ids)):
            return 0, None
        return short_end - start, self._one_card(ids)

    def _is_a_first_name(self, typed: str, ids: list[str]) -> bool:
        """ "Dana" and "Marco" are players, though each is nearly a Hero."""
        is_a_guess = len(typed) <= TYPO_LENGTH and not self.index.names([NAME_WORD + typed])
        return is_a_guess and self.catalogue.cards_by_id(ids[:1])[0].kind == "hero"

    def named_with(self, at: int) -> Card | None:
        """The one card that the question names in full and whose name has this word."""
        ids = [card for card in self._bearers(at) if card in self.in_full]
        return self._one_card(ids) if ids else None

    def _short(self, start: int) -> tuple[int, list[str]]:
        """The longest run of words from here that some cards' names all have, and those cards."""
        if all(self.known[start : start + 2]) or not self.said[start].isalpha():
            return start, []
        end, ids = start, self._bearers(start)
        shared = ids
        while shared:
            end, ids = end + 1, shared
            more = self._bearers(end, goes_on=True) if end < len(self.said) and end not in self.whole else []
            shared = [card for card in ids if card in more]
        return (start, []) if all(self.known[start:end]) else (end, ids)

    def _bearers(self, at: int, goes_on: bool = False) -> list[str]:
        """The cards whose names have this word; or else a word that it begins, or that it is a typo of.

        If it `goes_on` from a word of a name, it is the likelier to be one too.
        """
        typed = self.said[at]
        if not typed.isalpha() or len(typed) < 2:
            return []
        choices = [key[1:] for key in self.index.names_from(NAME_WORD + typed[0])]
        alike = [word for word in choices if word[:2] == typed[:2]]
        found = [word for word in alike if singular(word) == singular(typed) or f"{word}s" == typed]
        if not self.known[at]:
            found = found or [word for word in alike if stem(word) == stem(typed)]
            # A word that the rules use, such as "time" or "part", is not short for another, nor a typo of one.
            is_odd = not self.index.rarities([stem(typed)]) or goes_on
            if len(typed) > 2 and is_odd:
                found += [word for word in alike if word.startswith(typed.removesuffix("s"))]
            if not found and is_odd and len(typed) >= (SHORTEST if goes_on else TYPO_LENGTH):
                found = nearest(typed, choices, most=2 if len(typed) > 8 else 1)
        names = self.index.names(NAME_WORD + word for word in found)
        return list(dict.fromkeys(card for key in sorted(names) for card in names[key].ids))

    def _one_card(self, ids: Sequence[str]) -> Card | None:
        """Cards that share a name and play alike are as good as one."""
        if len(ids) > _MOST_ALIKE:
            return None
        cards = self.catalogue.cards_by_id(ids)
        cards = [card for card in cards if card.set in self.sets] or cards
        cards = [card for card in cards if card.kind != "hero" or card.abilities] or cards
        alike = {(card.name, card.summary, card.health, card.damage) for card in cards}
        return cards[0] if len(alike) == 1 else None
