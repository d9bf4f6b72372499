"""The engine for the page: its script, and all that it reads as data instead of mirroring."""

from functools import cache
from typing import Any, get_args

import msgspec
from rjsmin import jsmin

from bmref import paths
from bmref.checks import Message
from bmref.checks.build import BUILD
from bmref.checks.messages import MESSAGES
from bmref.checks.promote import PROMOTE
from bmref.checks.windows import TRIGGER_WINDOWS, WINDOWS
from bmref.model import Value, effects, words
from bmref.model.ability import LEVELS, Ability, When
from bmref.model.card import FIELD_NAMES, OTHER_LETTERS, Card
from bmref.model.game import PHASE_NAMES, Turn
from bmref.model.moves import Use
from bmref.model.seat import Boss, Miniboss, Seat, Stack
from bmref.model.sets import CardSet
from bmref.website.content import Content
from bmref.website.script_data import COMPILE_AT_LOAD, rule_links

# In the order in which they load: the values, the mirror of bmref/engine, and what only a page needs.
FOLDERS = [paths.SITE / "js" / "engine" / name for name in ("model", ".", "page")]
# The page has no use for these fields, or gets them in another form.
_NOT_SHIPPED: dict[type[Value], tuple[str, ...]] = {
    Card: (
        "subtitle", "name_language", "in_box", "sources", "note", "rulings", "text", "level1", "level2", "level3",
        "effect", "effect1", "effect2", "effect3",
    ),
    Ability: ("effect", "trigger"),
}  # fmt: skip
_RECORDS = (
    Card, Ability, effects.Rooms, effects.Condition, effects.Trigger, effects.Cost, Miniboss, Boss, Stack, Seat,
    Turn, Use, Message,
)  # fmt: skip
# The rules that the engine cites without a message of their own.
_TIE_RULES = ("five-six-split-order", "five-six-tie", "game-tie-2023", "game-tie-lowest-xp")


def engine_script() -> bytes:
    """The files share one scope, in which `data` is what `engine_data` gives."""
    source = "\n".join(path.read_text("utf-8") for folder in FOLDERS for path in sorted(folder.glob("*.js")))
    return f'{COMPILE_AT_LOAD}\n((data) => {{"use strict";{jsmin(source)}}})(bmref.engineData);\n'.encode()


def engine_data(content: Content) -> dict[str, Any]:
    return {
        "cards": [shipped(card) for card in content.cards.values()],
        "sets": {code: shipped_set(card_set) for code, card_set in content.sets.items()},
        "rules": _cited_rules(content),
        "disputes": {
            id: {"title": dispute.title, "question": dispute.house_question, "default": dispute.house_default}
            for id, dispute in content.disputes.items()
        },
        "messages": {key: shipped(message) for key, message in MESSAGES.items()},
        "build_checks": shipped(BUILD),
        "promote_checks": shipped(PROMOTE),
        "windows": WINDOWS,
        "trigger_windows": TRIGGER_WINDOWS,
        "triggers": {when: shipped(Ability(when, "").triggers) for when in get_args(When)},
        "blank_sentences": {when: Ability(when, "").sentence for when in get_args(When)},
        "lasting": [_tag(verb) for verb in get_args(effects.Lasting)],
        "defaults": _all_defaults(),
        "treasures": effects.TREASURES,
        "levels": LEVELS,
        "phase_names": PHASE_NAMES,
        "field_names": FIELD_NAMES,
        "other_letters": OTHER_LETTERS,
        "letters": words.LETTERS | dict.fromkeys(words.JOINERS, ""),
    }


def shipped(value: object) -> Any:
    """A value as plain data, without the fields that have their defaults."""
    if isinstance(value, tuple):
        return [shipped(item) for item in value]
    if not isinstance(value, Value):
        return value
    fields = {
        field.name: shipped(getattr(value, field.name))
        for field in _fields(type(value))
        if getattr(value, field.name) != field.default
    }
    if isinstance(value, effects.Verb):
        fields["verb"] = _tag(type(value))
    if isinstance(value, Ability):
        fields |= {"sentence": value.sentence} | ({} if value.effect else {"blank": True})
    if isinstance(value, Card) and value.printed:
        fields["printed"] = value.printed
    return fields


def shipped_set(card_set: CardSet) -> dict[str, Any]:
    fields = ("code", "name", "category", "is_base", "seats_six", "filed_under", "contents")
    return {field: getattr(card_set, field) for field in fields}


@cache
def _fields(kind: type[Value]) -> list[msgspec.structs.FieldInfo]:
    return [field for field in msgspec.structs.fields(kind) if field.name not in _NOT_SHIPPED.get(kind, ())]


def _tag(verb: type[effects.Verb]) -> str:
    return str(verb.__struct_config__.tag)


def _defaults(kind: type[Value]) -> dict[str, Any]:
    return {field.name: shipped(field.default) for field in _fields(kind) if not field.required}


def _all_defaults() -> dict[str, Any]:
    defaults = {kind.__name__.lower(): _defaults(kind) for kind in _RECORDS}
    defaults["card"]["printed"] = {}
    defaults["ability"] |= {"sentence": "", "blank": False}
    return defaults | {"verbs": {_tag(verb): _defaults(verb) for verb in get_args(effects.Effect)}}


def _cited_rules(content: Content) -> dict[str, list[str]]:
    """Each rule that a verdict can cite."""
    messages = [*MESSAGES.values(), *(check.message for check in (*BUILD, *PROMOTE))]
    cited = {*(message.rule for message in messages), *(window.rule for window in WINDOWS), *_TIE_RULES}
    return rule_links(content, cited)
