"""Reads the effect columns of a card, and gives the card those abilities."""

import re
from collections.abc import Iterable
from functools import cached_property

from msgspec.structs import replace

from bmref.core.cards.ability import Ability
from bmref.core.cards.card import Card, Kind
from bmref.core.cards.fields import EFFECTS
from bmref.core.own.joining import ability_of, as_choices, as_one_use, either, finished, led
from bmref.core.own.likeness import Models
from bmref.core.own.phrases import Filled, Phrases
from bmref.core.own.placing import Level, NotTaught, Place, checked, placed
from bmref.core.own.wording import Wordings, phrase_key

MAX_PHRASES = 10  # in one cell
_LEVELS: tuple[Level, ...] = (1, 2, 3)
_LIKE = re.compile(r"like\s*(.*)", re.IGNORECASE | re.DOTALL)
_JOINT = re.compile(r"\s+(and|or)\s+", re.IGNORECASE)
_GAP = re.compile(r"\s*,\s*|\s+(?:to\s+)?", re.IGNORECASE)
_LONGEST_LEAD = 70  # characters
_IF = re.compile(r"\bif\b", re.IGNORECASE)
_OR = re.compile(r"or\s+", re.IGNORECASE)


class Teacher:
    def __init__(self, phrases: Phrases, built_in: Iterable[Card]) -> None:
        self.phrases, self._built_in = phrases, list(built_in)
        self._read: dict[tuple[str, str, Kind], tuple[Ability, ...] | NotTaught] = {}

    @cached_property
    def _effects(self) -> Wordings:
        return Wordings(self.phrases, self.phrases.phrase)

    @cached_property
    def _leads(self) -> Wordings:
        return Wordings(self.phrases, self.phrases.lead)

    @cached_property
    def _models(self) -> Models:
        return Models(self._built_in)

    def teach(self, card: Card) -> Card:
        """What a column teaches replaces what was known of that card or level."""
        taught: dict[int | None, list[Ability]] = {}
        doubts = [card.doubt] if card.doubt else []
        for column in EFFECTS:
            try:
                abilities = self.read(text, column, card.kind) if (text := getattr(card, column)) else ()
            except NotTaught as error:
                # Only a store that was edited by hand gets here. The card still opens, so that it can be mended.
                doubts.append(f"Your {column} is left out. {error}")
                continue
            taught |= {a.level: [b for b in abilities if b.level == a.level] for a in abilities}
        card = replace(card, doubt=" ".join(doubts) or None)
        return _with_abilities(card, taught) if taught else card

    def read(self, text: str, column: str, kind: Kind) -> tuple[Ability, ...]:
        """The abilities in one cell. A sheet may repeat a cell many times, so each is read once."""
        key = (text, column, kind)
        if key not in self._read:
            try:
                self._read[key] = self._cell(text, EFFECTS[column], kind)
            except NotTaught as error:
                self._read[key] = error
        if isinstance(found := self._read[key], NotTaught):
            raise NotTaught(*found.args)
        return found

    def knows(self, text: str) -> bool:
        """Whether a cell starts as an effect does, on whatever card."""
        words = text.partition(";")[0].rpartition(":")[2].strip()
        return bool(_LIKE.fullmatch(words) or self._effects.get(_JOINT.split(words)[0]))

    def _cell(self, text: str, level: Level | None, kind: Kind) -> tuple[Ability, ...]:
        pieces = [self._with_colon(piece.strip()) for piece in re.split(r"[;\n]", text) if piece.strip()]
        if not 0 < len(pieces) <= MAX_PHRASES:
            raise NotTaught(f"Write from 1 to {MAX_PHRASES} phrases, parted by ;")
        if len(pieces) > 1 and "none" in map(phrase_key, pieces):
            raise NotTaught('"none" stands alone.')
        places = [Place(kind, level)]
        if kind == "miniboss" and level is None:
            self._check_whole_miniboss(pieces)
            places = [Place(kind, each) for each in _LEVELS]
        return tuple(replace(ability, taught=True) for place in places for ability in self._parted(pieces, place))

    def _with_colon(self, piece: str) -> str:
        """Cards print a comma after a moment, and "to" after a price."""
        leads: list[str] = []
        while ":" not in piece and len(leads) < MAX_PHRASES and (gap := self._after_lead(piece)):
            leads.append(piece[: gap.start()])
            piece = piece[gap.end() :]
        return f"{', '.join(leads)}: {piece}" if leads else piece

    def _after_lead(self, text: str) -> re.Match[str] | None:
        """The gap after the longest lead that starts the text. Some leads start an effect too, as "destroy" does."""
        if self.knows(text):
            return None
        gaps = list(_GAP.finditer(text[:_LONGEST_LEAD]))
        for gap in reversed(gaps):
            words, rest = text[: gap.start()], text[gap.end() :]
            if rest and self._leads.get(words) and (gap[0].strip() or self.knows(rest) or not self.knows(words)):
                return gap
        # A misspelt lead is one too, so that the nearest phrases do not drop it.
        parting = (gap for gap in gaps if gap[0].strip() and self.knows(text[gap.end() :]))
        return next((gap for gap in parting if not self.knows(text[: gap.start()])), None)

    def _parted(self, pieces: list[str], place: Place) -> list[Ability]:
        """A piece that starts with "or" is an alternative to those before it."""
        groups = [pieces[:1]]
        for piece in pieces[1:]:
            if word := _OR.match(piece):
                groups.append([piece[word.end() :]])
            else:
                groups[-1].append(piece)
        abilities = [ability for group in groups for ability in self._together(group, place)]
        return as_choices(abilities) if len(groups) > 1 else abilities

    def _check_whole_miniboss(self, pieces: list[str]) -> None:
        like = _LIKE.fullmatch(pieces[0])
        whole = like and "@" not in like[1] and self._models.abilities(like[1], Place("miniboss", 1))[0].kind
        if len(pieces) > 1 or not (whole == "miniboss" or phrase_key(pieces[0]) == "none"):
            raise NotTaught("A miniboss has an effect for each level. Put it under effect1, effect2 or effect3.")

    def _together(self, pieces: list[str], place: Place) -> list[Ability]:
        abilities: list[Ability] = []
        latest = None  # the latest piece with a moment or a price
        for piece in pieces:
            try:
                read = self._piece(piece, place)
                if _lead_of(piece):
                    latest = piece if phrase_key(_lead_of(piece)) != "use" else latest
                elif latest and not (place.is_one_use or _LIKE.fullmatch(piece)) and read[0].declared:
                    # It would be free, and usable at any time, which is seldom what is meant.
                    raise NotTaught(
                        f'A moment or a price ends at the ";". If both happen together, write "{latest} and {piece}". '
                        f'If not, write "use: {piece}".'
                    )
                if place.is_one_use and len(pieces) > 1 and read[0].only_if and _IF.search(_lead_of(piece)):
                    raise NotTaught('This condition must cover the whole use. Join its effects by "and".')
                abilities += read
            except NotTaught as error:
                raise NotTaught(f'In "{piece[:60]}": {error}' if len(pieces) > 1 else str(error)) from None
        if len(pieces) == 1:
            return abilities
        if place.is_one_use:
            return [as_one_use(abilities)]
        # A use tells one from another by its `option`.
        several = sum(ability.declared for ability in abilities) > 1
        return [replace(ability, choice=True) if several and ability.declared else ability for ability in abilities]

    def _piece(self, text: str, place: Place) -> list[Ability]:
        leads = []
        before = _lead_of(text)
        for lead in re.finditer(r"[^:,\s][^:,]*", before):
            leads.append(self._leads.find(lead[0], text[: lead.start()], text[lead.end() :]))
        words = text.rpartition(":")[2].strip() if before else text.lstrip(": ")
        if like := _LIKE.fullmatch(words):
            return self._like(like[1], leads, place)
        sides = self._sides(words, text.removesuffix(words))
        _check_fit([phrase for side in sides for phrase in side], leads, place)
        abilities = [ability for side in sides for ability in _at_once(side, leads, place)]
        if place.kind == "item":
            return [replace(abilities[0], side="hero")]
        abilities = either(abilities) if len(sides) > 1 else abilities
        return [checked(finished(ability, leads), place.kind) for ability in abilities]

    def _sides(self, words: str, before: str) -> list[list[Filled]]:
        """The alternatives that "or" parts, each as the phrases that "and" joins."""
        parts = _JOINT.split(words)
        if len(parts) > 2 * MAX_PHRASES:
            raise NotTaught(f"Join at most {MAX_PHRASES} phrases.")
        sides: list[list[Filled]] = []
        for n in range(0, len(parts), 2):
            if n == 0 or parts[n - 1].lower() == "or":
                sides.append([])
            earlier, later = before + " ".join([*parts[:n], ""]), " ".join(["", *parts[n + 1 :]])
            sides[-1].append(self._effects.find(parts[n], earlier, later))
        if len(parts) > 1 and any(phrase.words == "none" for side in sides for phrase in side):
            raise NotTaught('"none" stands alone.')
        return sides

    def _like(self, name: str, leads: list[Filled], place: Place) -> list[Ability]:
        card, abilities = self._models.abilities(name, place)
        if not abilities:
            return self._piece("none", place)
        if leads:
            if place.kind in ("hero", "item"):
                raise NotTaught("On a Hero or an Item, `like` takes nothing before it.")
            _check_fit([], leads, place)
            abilities = [led(ability, leads) for ability in abilities]
        elif (card.kind, abilities[0].level) == (place.kind, place.level):
            return abilities
        # A Spell's further parts follow its first, and so do all that a Spell or a Level Three does.
        parts = len(abilities) > 1 and not any(ability.choice for ability in abilities)
        abilities = [placed(ability, place) for ability in abilities]
        if parts and (card.kind == "spell" or place.is_one_use):
            abilities = [as_one_use(abilities)]
        return [checked(finished(ability, leads), place.kind) for ability in abilities]


def _lead_of(piece: str) -> str:
    """What stands before the colon. A card's name may have a colon of its own."""
    return "" if _LIKE.fullmatch(piece) else piece.rpartition(":")[0]


def _check_fit(phrases: list[Filled], leads: list[Filled], place: Place) -> None:
    """Some phrases are only for a Hero's card, or never for one, and some need a certain moment."""
    if place.kind == "item" and (leads or any(phrase.words != "none" for phrase in phrases)):
        raise NotTaught("An Item takes only `none`, or `like` and another Item.")
    for part in (*leads, *phrases):
        if place.kind == "hero" and not part.phrase.heroes:
            raise NotTaught(f'A Hero cannot have "{part.words}". `bmref effects` lists what is for a Hero\'s own card.')
        if place.kind != "hero" and part.phrase.heroes == "only":
            raise NotTaught(f'Only a Hero can have "{part.words}".')
        if part.phrase.after and all(lead.words != part.phrase.after for lead in leads):
            raise NotTaught(f'"{part.words}" needs "{part.phrase.after}" before the colon.')
    if place.kind == "hero":
        moment = any("when" in lead.ability for lead in leads)
        for phrase in phrases:
            if phrase.phrase.heroes == "too" and not moment and (leads or phrase.words != "none"):
                raise NotTaught(f'On a Hero, say when: "when it dies: {phrase.words}", or "when it survives: ...".')
            if phrase.phrase.heroes == "only" and (moment or (leads and phrase.ability["when"] == "always")):
                raise NotTaught(f'"{phrase.words}" does not go with what is before the colon.')


def _at_once(phrases: list[Filled], leads: list[Filled], place: Place) -> list[Ability]:
    """What "and" joins is one ability, unless all of it is always on."""
    abilities = [placed(led(ability_of(phrase), leads), place) for phrase in phrases]
    if len(abilities) == 1 or all(ability.ongoing for ability in abilities):
        return abilities
    if any(ability.when != abilities[0].when for ability in abilities):
        raise NotTaught('One of these is always on, and one is used by choice. Part them by ";".')
    return [as_one_use(abilities)]


def _with_abilities(card: Card, taught: dict[int | None, list[Ability]]) -> Card:
    kept = [ability for ability in card.abilities if ability.level not in taught]
    abilities = sorted([*kept, *(a for found in taught.values() for a in found)], key=lambda a: a.level or 0)
    known = {ability.level for ability in kept}
    # A built-in level counts as unread once the owner has given it other wording.
    untaught = tuple(
        level
        for level in (_LEVELS if card.kind == "miniboss" else ())
        if level not in taught and (level not in known or card.text or getattr(card, f"level{level}"))
    )
    return replace(
        card,
        abilities=tuple(abilities),
        taught=True,
        untaught=untaught,
        unknown=tuple(field for field in card.unknown if field != "ability" or untaught),
        unconfirmed=tuple(field for field in card.unconfirmed if field != "ability" or kept),
    )
