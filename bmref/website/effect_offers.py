"""The phrases for effects, already fitted to each kind of card, so that a script has only to fill in the blanks."""

from collections.abc import Iterator
from typing import Any

import msgspec

from bmref.model.ability import Ability, within_sentence
from bmref.model.phrases import Filled, Phrase, Phrases
from bmref.store.teaching.placing import NotTaught, Place, worded
from bmref.store.teaching.teacher import Teacher

# Under the kind of card, or a miniboss's column.
PLACES = {
    "room": Place("room"), "boss": Place("boss"), "spell": Place("spell"),
    "effect1": Place("miniboss", 1), "effect2": Place("miniboss", 2), "effect3": Place("miniboss", 3),
}  # fmt: skip


def effect_offers(table: Phrases) -> dict[str, Any]:
    teacher = Teacher(table, ())
    return {key: _for_place(teacher, place) for key, place in PLACES.items()}


def _for_place(teacher: Teacher, place: Place) -> dict[str, Any]:
    """A blank holds only the choices that such a card can take. A script capitalises the finished sentence."""
    table = teacher.phrases
    blanks: dict[str, list[dict[str, Any]]] = {}
    offers = []
    for phrase in table.phrase:
        ways = {way.words: way for way in _each_choice(table, phrase) if _read(teacher, way.words, place)}
        if not ways:
            continue
        for name in phrase.blanks:
            taken = [c for c in table.blanks[name].offered if any(way.chosen[name] == c for way in ways.values())]
            blanks[name] = [
                {"words": c.words, "says": within_sentence(worded(c.says or c.words, place.kind)), "value": c.value}
                for c in taken
            ]
        example = ways.get(table.example(phrase).words) or next(iter(ways.values()))
        lasts = phrase.ability["when"] == "always" and phrase.words != "none" and not place.is_one_use
        for lead in ("", "use: ") if lasts else ("",):
            [ability] = _read(teacher, lead + example.words, place)
            offers.append(_offer(lead, example, ability, place))
    return {"blanks": blanks, "phrases": offers}


def _each_choice(table: Phrases, phrase: Phrase) -> Iterator[Filled]:
    """Each choice of each blank, beside the example's in the others, or beside "all" where that would not do."""
    example = table.example(phrase).chosen
    anywhere = {name: c for name in phrase.blanks for c in table.blanks[name].offered if c.words == "all"}
    yield Filled(phrase, example | anywhere)
    for name in phrase.blanks:
        yield from (Filled(phrase, example | anywhere | {name: c}) for c in table.blanks[name].offered)


def _read(teacher: Teacher, words: str, place: Place) -> tuple[Ability, ...]:
    try:
        return teacher.read(words, f"effect{place.level or ''}", place.kind)
    except NotTaught:
        return ()


def _offer(lead: str, example: Filled, ability: Ability, place: Place) -> dict[str, Any]:
    phrase = example.phrase
    with_blanks = msgspec.structs.replace(ability, effect=worded(phrase.says, place.kind))
    plain = {
        field.name: value
        for field in msgspec.structs.fields(Ability)
        if (value := getattr(ability, field.name)) != field.default and field.name != "effect"
    }
    templates = {key: value for key, value in phrase.ability.items() if key in ("does", "target")}
    return {
        "words": lead + phrase.words,
        "card": phrase.card,
        "example": {name: choice.words for name, choice in example.chosen.items()},
        "ability": msgspec.to_builtins(plain) | templates | {"sentence": with_blanks.sentence},
    }
