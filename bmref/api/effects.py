"""The phrases that teach the oracle an owner's card."""

from bmref import paths
from bmref.core import Value
from bmref.core.own.phrases import Phrase, Phrases
from bmref.store.data import read_phrases


class Wording(Value, frozen=True):
    phrase: str  # an example, ready to type
    means: str
    card: str  # a real card that does the same
    choices: dict[str, tuple[str, ...]]  # what else may stand in place of a part of the example
    group: str
    endings: tuple[tuple[str, ...], ...] = ()  # what may follow the example: at most one from each list


class Effects(Value, frozen=True):
    effects: tuple[Wording, ...]
    leads: tuple[Wording, ...]  # these go before a colon


_LIKE = (
    Wording("like Goblin Armory", "Whatever that built-in card does.", "Goblin Armory", {}, "Like another card"),
    Wording("like Spike@1", "Whatever that level of a built-in miniboss does.", "Spike@1", {}, "Like another card"),
)


def effects() -> Effects:
    """Every phrase for the columns effect, effect1, effect2 and effect3."""
    table = read_phrases(paths.DATA)
    return Effects(
        effects=(*_LIKE, *(_wording(table, phrase) for phrase in table.phrase)),
        leads=tuple(_wording(table, lead) for lead in table.lead),
    )


def _wording(table: Phrases, phrase: Phrase) -> Wording:
    example = table.example(phrase)
    choices, endings = {}, []
    for name, chosen in example.chosen.items():
        offered = tuple(choice.words for choice in table.choices(name) if choice.words)
        if chosen.words:
            choices[chosen.words] = offered
        else:
            endings.append(offered)
    return Wording(example.words, example.says, phrase.card, choices, phrase.group, tuple(endings))
