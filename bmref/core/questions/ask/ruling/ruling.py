"""A ruling on a question in words."""

from typing import Any

from msgspec.structs import replace

from bmref.core.command import command
from bmref.core.questions.ask.reading.token import sure
from bmref.core.verdicts.messages import Lean
from bmref.core.verdicts.verdict import Decision, Reason, Verdict

_FLAGS = {"who": "for", "uses": "use", "spells": "spell"}


class Ruling(Verdict, frozen=True, kw_only=True):
    """The oracle's verdict on a question as it was worded."""

    command: str  # shows the same result
    reading: str  # how the question was read
    number: int | None = None  # the answer to "how much"


def ruled(verdict: Verdict, reading: str, words: list[str], options: dict[str, Any]) -> Ruling:
    """The oracle's own answer to the command that has these words and options."""
    arguments = list(words)
    for option, value in options.items():
        for each in value if isinstance(value, list) else [value]:
            arguments += [] if each is None else [f"--{_FLAGS.get(option, option)}", each]
    return Ruling(
        verdict.verdict, verdict.headline, verdict.lean, verdict.cause, verdict.reasons, verdict.warnings,
        verdict.assumed, verdict.disputes, verdict.house, verdict.hinges_on,
        command=command(*arguments), reading=reading,
    )  # fmt: skip


def as_told(yes: bool, reason: Reason, reading: str, *words: str) -> Ruling:
    """What needs no working out, as the command of these words shows it."""
    verdict: Decision = "yes" if yes else "no"
    return Ruling(
        verdict, verdict.capitalize(), None, None, (reason,), (), (), (), (), command=command(*words), reading=reading
    )


def by_name(ruling: Ruling, rooms: list[str]) -> Ruling:
    """With each room's name in place of its slot, where the dungeon was only made up for the question."""
    reasons = ruling.reasons
    for slot, name in enumerate(rooms, 1):
        for said, meant in ((f"slot {slot}", name), (f"Slot {slot}", name[0].upper() + name[1:])):
            reasons = tuple(replace(reason, text=reason.text.replace(said, meant)) for reason in reasons)
    return replace(ruling, reasons=reasons)


def answered(ruling: Ruling, yes: bool, told: str = "") -> Ruling:
    """With a plain yes or no in the first line, and then what is told."""
    word = "Yes" if yes else "No"
    return replace(ruling, verdict="yes" if yes else "no", headline=f"{word}. {told}" if told else word)


def counted(ruling: Ruling, number: int | None, noun: str) -> Ruling:
    """The answer to "how much"."""
    sure(number is not None)
    return replace(ruling, verdict="yes", headline=f"{number} {noun}", number=number, cause=None, lean=None)


def opposite(ruling: Ruling) -> Ruling:
    """For a reading whose yes is the oracle's no."""
    sure(ruling.number is None)
    if ruling.verdict != "unclear":
        return answered(ruling, ruling.verdict == "no")
    sure(ruling.headline == f"Judge's call: {ruling.lean}")  # any other headline could not be turned
    lean: Lean = "yes" if ruling.lean == "no" else "no"
    return replace(ruling, lean=lean, headline=f"Judge's call: {lean}")


def turned_round(ruling: Ruling, *, of_a_ban: bool) -> Ruling:
    """For a question that asks the opposite of its reading, such as "is it illegal to"."""
    turned = opposite(ruling)
    sure(turned.verdict != "unclear")
    told = "that is so" if turned.verdict == "yes" else "that is not so"
    if of_a_ban:
        told = "it is illegal" if turned.verdict == "yes" else "it is legal"
    return replace(turned, headline=f"{turned.headline}, {told}", reading=f"The opposite of: {ruling.reading}")
