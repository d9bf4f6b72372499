"""Values as the JSON that programs rely on. Keys may be added here, never renamed or removed."""

import json
from typing import Any

import msgspec

from bmref.core.cards.ability import Ability
from bmref.core.cards.card import Card
from bmref.core.cards.rules import Ruling

_INTERNAL = ("former_name", "namesake", "asked", "board", "table", "move", "missing", "waiting_for")
# How the oracle models an ability is its own business, and may change.
_MODELLING = (
    "does",
    "on",
    "pays",
    "aim",
    "target",
    "hero",
    "needs",
    "given",
    "number",
    "die",
    "from_entrance",
    "permanent",
)


def dumps(value: object) -> str:
    """ASCII only, so that it is safe on any console and holds no control character."""
    return msgspec.json.format(json.dumps(document(value)), indent=2)


def document(value: object) -> Any:
    if isinstance(value, msgspec.Struct):
        hidden = _MODELLING if isinstance(value, Ability) else _INTERNAL
        fields = {k: document(v) for k, v in msgspec.structs.asdict(value).items() if k not in hidden}
        if isinstance(value, Card):
            fields["text"] = wording(value)
            for fields_of, ability in zip(fields["abilities"], value.abilities, strict=True):
                fields_of["sentence"] = ability.sentence
        if isinstance(value, Ruling):
            fields["source"] = "; ".join(value.sources)
        return fields
    if isinstance(value, dict):
        return {key: document(item) for key, item in value.items()}
    return [document(item) for item in value] if isinstance(value, list | tuple) else value


def wording(card: Card) -> str | None:
    """All the printed wording that the user entered, a miniboss's levels included."""
    return "\n".join(f"{heading}: {text}" if heading else text for heading, text in card.printed.items()) or None
