"""Narrows the legal ways to use a card down to one, by asking about each thing in which they differ."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import asdict

from bmref.core.cards.ability import LEVELS
from bmref.core.cards.effects import Cancel
from bmref.core.page import faces
from bmref.core.page.parts import Part, Parts, box, button, capital, line
from bmref.core.page.session import Session
from bmref.core.play.uses.meanings import alternatives
from bmref.core.questions.oracle.log import is_cancelled
from bmref.core.table.moves import Run, Use
from bmref.core.table.table import Table
from bmref.core.verdicts.verdict import Verdict
from bmref.core.words import listing

Chosen = Callable[[Use], object]
# In the order in which they are asked. Any other field of a use follows, under its own name.
_QUESTIONS = {
    "card": "Which card?",
    "declined": "Use it, or pass it up?",
    "level": "Which level?",
    "option": "Which of these?",
    "seat": "In whose dungeon?",
    "user": "Who uses it?",
    "origin": "Which copy?",
    "on": "On which room?",
    "destroying": "Destroying which room?",
    "taking": "Which Hero?",
    "taking_card": "Which card?",
    "to": "Which opponent?",
    "treasure": "Which treasure?",
    "moment": "When?",
}


def user_of(use: Use) -> int:
    return use.seat if use.user is None else use.user


def card_name(use: Use) -> str:
    return faces.called(use.card) + (f"'s {LEVELS[use.level]}" if use.level else "")


def is_each(use: Use) -> bool:
    """Each opponent carries it out, and chooses for their own dungeon."""
    return use.by_opponent and any(ability.each for ability in use.card.abilities if use.level in (None, ability.level))


def _subject(table: Table, use: Use) -> str:
    """The card, with who chooses."""
    if not (table.kept and (use.user is not None or not use.by_opponent)):
        return f"An opponent: {card_name(use)}" if use.by_opponent else capital(card_name(use))
    user = table.player(user_of(use))
    return f"{table.player(use.seat)}, for {user}'s {card_name(use)}," if is_each(use) else f"{user}: {card_name(use)}"


def _counted(use: Use) -> str:
    """What its number stands for."""
    return next((ability.number for ability in use.card.abilities if ability.number), "number")


def describe(table: Table, use: Use) -> str:
    """A whole use, with who makes it."""
    said = [_subject(table, use)]
    for field, word in (
        ("on", "chooses" if is_each(use) else "on"), ("destroying", "destroying"), ("taking", "choosing"),
        ("taking_card", "choosing"), ("to", "aimed at"), ("treasure", "as"),
    ):  # fmt: skip
        if getattr(use, field) not in (None, ()) and not (field == "to" and use.to == user_of(use)):
            said.append(f"{word} {_answer(table, use, field)}")
    if use.number is not None:
        said.append(f"({_counted(use)}: {use.number})")
    if use.moment:
        said.append(f"while the Hero is in slot {use.moment}" + " again" * ((use.visit or 1) > 1))
    return " ".join(said).removesuffix(",")


def in_run(table: Table, run: Run, place: int, result: Verdict) -> str:
    """One of a run's uses. Of two copies of a Spell, the cancelled one is that which a cancel follows."""
    uses = run.uses
    card = uses[place].card
    is_answered = any(a.has(Cancel) for use in uses[place + 1 : place + 2] for a in use.card.abilities)
    is_meant = is_answered or len([use for use in uses if use.card == card]) == 1
    return describe(table, uses[place]) + (" (cancelled)" if is_cancelled(uses[place], result) and is_meant else "")


def _room(table: Table, seat: int, slot: int) -> str:
    is_there = slot in table.seats[seat].slots
    return f"{table.seats[seat].stack(slot).top.name} (slot {slot})" if is_there else f"slot {slot}"


def _option(use: Use) -> str:
    named = [a for a, option in alternatives(use.card) if option == use.option and use.level in (None, a.level)]
    if use.option == 2 and not named:
        return f"With its addition: {use.card.abilities[-1].sentence}"
    return named[0].sentence if named and named[0].choice else f"Option {use.option or 1}"


def _answer(table: Table, use: Use, field: str) -> str:
    value = getattr(use, field)
    if field == "option":
        return _option(use)
    if field == "declined":
        return "pass it up" if value else "use it"
    if field == "user":
        return table.player(user_of(use))
    if value is None or value == ():
        return "none"
    if field == "on":
        return listing(_room(table, use.seat, slot) for slot in value)
    if field in ("origin", "destroying", "moment"):
        return _room(table, use.seat if field == "moment" else user_of(use), value)
    if field in ("seat", "to"):
        return table.player(value)
    if field == "taking":
        return faces.hero_name(value)
    if field in ("card", "taking_card"):
        return str(value.name)
    return LEVELS[value] if field == "level" else str(value)


def _grouped(uses: Sequence[Use], told_as: Callable[[Use], str]) -> dict[str, list[Use]]:
    groups: dict[str, list[Use]] = {}
    for use in uses:
        groups.setdefault(told_as(use), []).append(use)
    return groups


def choose(session: Session, uses: Sequence[Use], chosen: Chosen) -> None:
    """Uses that are told alike are alike to a player, so the first stands for them all."""
    for field in [*_QUESTIONS, *asdict(uses[0])] if len(uses) > 1 else ():
        groups = _grouped(uses, partial(_answer, session.table, field=field))
        if len(groups) > 1 and field != "by_opponent":
            _ask(session, field, groups, chosen)
            return
    session.sheet = None
    chosen(uses[0])


def _ask(session: Session, field: str, groups: dict[str, list[Use]], chosen: Chosen) -> None:
    first = next(iter(groups.values()))[0]
    question = _QUESTIONS.get(field) or f"{capital(_counted(first) if field == 'number' else field)}?"
    if field == "card" and all(use.declined and use.card.kind == "item" for uses in groups.values() for use in uses):
        question = "Turn which Item face down?"

    def offer(answer: str) -> Part:
        act = partial(choose, session, groups[answer], chosen)
        return button(capital(answer), act, None if field == "number" else "wordy")

    def parts() -> Parts:
        answers = box("buttons", [offer(answer) for answer in groups])
        about = line(_subject(session.table, first) + (" chooses:" if is_each(first) else ""), "quiet")
        return [answers] if field == "card" else [about, answers, box("card-text", faces.card_text(first.card))]

    session.open(question, parts)


def offers(session: Session, uses: Sequence[Use], chosen: Chosen) -> list[Part]:
    """One button for each player's card among these uses."""
    groups = _grouped(uses, lambda use: _subject(session.table, use).removesuffix(","))
    return [button(text, partial(choose, session, group, chosen), "wordy") for text, group in groups.items()]
