"""Reads the effect columns of a card, and gives the card those abilities."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import msgspec
from msgspec.structs import replace

from bmref.model.ability import Ability
from bmref.model.card import Card, Kind
from bmref.model.fields import EFFECTS
from bmref.model.phrases import Filled, Phrases
from bmref.store.teaching.likeness import Models
from bmref.store.teaching.placing import Level, NotTaught, Place, as_one_use, by_choice, placed, set_off
from bmref.store.teaching.wording import Wordings, phrase_key

MAX_PHRASES = 10  # in one cell
_LEVELS: tuple[Level, ...] = (1, 2, 3)
_LIKE = re.compile(r"like\s*(.*)", re.IGNORECASE | re.DOTALL)
_AND = re.compile(r"\s+and\s+", re.IGNORECASE)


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
        return bool(_LIKE.fullmatch(words) or self._effects.get(_AND.split(words)[0]))

    def _cell(self, text: str, level: Level | None, kind: Kind) -> tuple[Ability, ...]:
        pieces = [piece.strip() for piece in re.split(r"[;\n]", text) if piece.strip()]
        if not 0 < len(pieces) <= MAX_PHRASES:
            raise NotTaught(f"Write from 1 to {MAX_PHRASES} phrases, parted by ;")
        if len(pieces) > 1 and "none" in map(phrase_key, pieces):
            raise NotTaught('"none" stands alone.')
        places = [Place(kind, level)]
        if kind == "miniboss" and level is None:
            self._check_whole_miniboss(pieces)
            places = [Place(kind, each) for each in _LEVELS]
        return tuple(replace(ability, taught=True) for place in places for ability in self._together(pieces, place))

    def _check_whole_miniboss(self, pieces: list[str]) -> None:
        like = _LIKE.fullmatch(pieces[0])
        whole = like and "@" not in like[1] and self._models.abilities(like[1], Place("miniboss", 1))[0].kind
        if len(pieces) > 1 or not (whole == "miniboss" or phrase_key(pieces[0]) == "none"):
            raise NotTaught("A miniboss has an effect for each level. Put it under effect1, effect2 or effect3.")

    def _together(self, pieces: list[str], place: Place) -> list[Ability]:
        abilities: list[Ability] = []
        led = None  # the latest piece with a moment or a price
        for piece in pieces:
            try:
                read = self._piece(piece, place)
                if _lead_of(piece):
                    led = piece if phrase_key(_lead_of(piece)) != "use" else led
                elif led and not (place.is_one_use or _LIKE.fullmatch(piece)) and read[0].declared:
                    # It would be free, and usable at any time, which is seldom what is meant.
                    raise NotTaught(
                        f'A moment or a price ends at the ";". If both happen together, write "{led} and {piece}". '
                        f'If not, write "use: {piece}".'
                    )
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
        phrases = self._joined(words, text.removesuffix(words))
        if place.kind not in ("hero", "item"):
            abilities = [placed(ability_of(phrase, leads), place) for phrase in phrases]
            if len(abilities) == 1 or (not leads and all(ability.ongoing for ability in abilities)):
                return abilities
            if len({ability.when for ability in abilities}) > 1:
                raise NotTaught('One of these is always on, and one is used by choice. Part them by ";".')
            return [as_one_use(abilities)]
        phrase = phrases[0]
        if phrase.words != "none" or leads:
            raise NotTaught(f"A Hero or an Item takes only `none`, or `like` and another {place.kind}.")
        return [replace(ability_of(phrase, []), side="hero" if place.kind == "item" else None)]

    def _joined(self, words: str, before: str) -> list[Filled]:
        """The phrases that "and" joins."""
        parts = _AND.split(words)
        if len(parts) > MAX_PHRASES:
            raise NotTaught(f"Join at most {MAX_PHRASES} phrases.")
        phrases = [
            self._effects.find(part, before + " and ".join([*parts[:n], ""]), " and ".join(["", *parts[n + 1 :]]))
            for n, part in enumerate(parts)
        ]
        if len(phrases) > 1 and any(phrase.words == "none" for phrase in phrases):
            raise NotTaught('"none" stands alone.')
        return phrases

    def _like(self, name: str, leads: list[Filled], place: Place) -> list[Ability]:
        card, abilities = self._models.abilities(name, place)
        if not abilities:
            return self._piece("none", place)
        if leads:
            if place.kind in ("hero", "item"):
                raise NotTaught("On a Hero or an Item, `like` takes nothing before it.")
            abilities = [_led(ability, leads) for ability in abilities]
        elif (card.kind, abilities[0].level) == (place.kind, place.level):
            return abilities
        # A Spell's further parts follow its first, and so do all that a Spell or a Level Three does.
        parts = len(abilities) > 1 and not any(ability.choice for ability in abilities)
        if parts and (card.kind == "spell" or place.is_one_use):
            return [as_one_use([placed(ability, place) for ability in abilities])]
        return [placed(ability, place) for ability in abilities]


def _lead_of(piece: str) -> str:
    """What stands before the colon. A card's name may have a colon of its own."""
    return "" if _LIKE.fullmatch(piece) else piece.rpartition(":")[0]


def ability_of(phrase: Filled, leads: list[Filled]) -> Ability:
    """As a room would have it."""
    ability = msgspec.convert(phrase.ability | {"effect": phrase.says}, Ability)
    return _led(ability, leads) if leads else set_off(ability) if ability.declared else ability


def _led(ability: Ability, leads: list[Filled]) -> Ability:
    given: dict[str, Any] = {}
    for lead in leads:
        if given.keys() & lead.ability.keys():
            raise NotTaught("Before the colon, give at most one moment and one price.")
        given |= lead.ability
    if ability.triggers and "when" in given:
        raise NotTaught("That card has a moment of its own. Leave out the one before the colon.")
    if ability.cost and "cost" in given:
        raise NotTaught("That card has a price of its own. Leave out the one before the colon.")
    values = msgspec.convert({"when": "always", "effect": ""} | given, Ability)
    ability = replace(ability, **{key: getattr(values, key) for key in given})
    if not ability.triggers:
        return set_off(by_choice(ability))
    # An event sets it off, but nobody has to pay a price, or to do what is used by choice.
    chosen = "cost" in given or any(not lead.ability for lead in leads)
    return set_off(replace(ability, optional=ability.optional or chosen))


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
