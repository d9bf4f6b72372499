"""What happens when the top room of a slot is destroyed?"""

from collections.abc import Iterator

from bmref.model import Value, extend
from bmref.model.ability import LEVELS
from bmref.model.dungeon import Dungeon, Stack
from bmref.model.line import write_dungeon
from bmref.oracle.force import Power, in_play
from bmref.oracle.verdict import Finding, Verdict, assumed, decide, unread


class MinibossAt(Value, frozen=True):
    name: str
    at: int
    level: int


class Destruction(Verdict, frozen=True):
    dungeon: str  # the line afterwards
    rooms: int
    discarded: tuple[str, ...]
    minibosses: tuple[MinibossAt, ...]


def without_top(dungeon: Dungeon, slot: int) -> Dungeon:
    """The marks go with the destroyed room. A miniboss stays while any room of its stack does."""
    stack = dungeon.stack(slot)
    left = (Stack(stack.rooms[1:], stack.miniboss),) if len(stack.rooms) > 1 else ()
    return Dungeon((*dungeon.stacks[: slot - 1], *left, *dungeon.stacks[slot:]), dungeon.boss)


def destroy(dungeon: Dungeon, slot: int) -> Destruction:
    stack = dungeon.stack(slot)
    after, discarded = dungeon, []
    if stack.deactivated:
        findings = [Finding("no", "deactivate-not-destroyed", f"Slot {slot} is deactivated, and cannot be destroyed.")]
    elif stack.face_down:
        findings = [Finding("no", "build-face-down-safe", f"Slot {slot} is face down, and cannot be destroyed.")]
    else:
        after, discarded = without_top(dungeon, slot), [stack.top.name]
        if stack.miniboss and len(stack.rooms) == 1:
            discarded.append(stack.miniboss.card.name)
        findings = [*_consequences(dungeon, slot), assumed("a card allows the room to be destroyed")]
    verdict = decide([*findings, *unread(in_play(dungeon))], f"Discard {' and '.join(discarded)}")
    held = ((at, stack.miniboss) for at, stack in enumerate(after.stacks, 1))
    return extend(
        verdict, Destruction, dungeon=write_dungeon(after), rooms=len(after.stacks), discarded=tuple(discarded),
        minibosses=tuple(MinibossAt(m.card.name, at, m.level) for at, m in held if m),
    )  # fmt: skip


def _consequences(dungeon: Dungeon, slot: int) -> Iterator[Finding]:
    stack = dungeon.stack(slot)
    miniboss = stack.miniboss
    yield Finding("yes", "destroy-top", f"The top card, {stack.top.label}, goes to the discard pile.", stack.top.id)
    if len(stack.rooms) > 1:
        below = stack.rooms[1]
        yield Finding("yes", "destroy-uncovers", f"That uncovers {below.label}, which comes into play.", below.id)
        if any(ability.when == "built" for ability in below.abilities):
            yield Finding("yes", "uncover-not-build", "Its when-built ability does not fire.", below.id)
        for ability in below.abilities:
            if ability.when in ("uncovered", "built-or-uncovered"):
                yield Finding("warning", "uncover-definition", f"Now resolve {Power(below, ability).quote}", below.id)
        if miniboss:
            yield Finding(
                "yes", "miniboss-stays-on-uncover",
                f"The uncovered room keeps {miniboss.card.label}, at {LEVELS[miniboss.level]}. (The Rise of the "
                "Minibosses rulebook would discard it, but does not mention stacks.)",
                miniboss.card.id, "miniboss-destroyed-stack",
            )  # fmt: skip
        yield from unread([below])
        return
    if miniboss:
        text = f"No room is left in the stack, so {miniboss.card.label} is discarded too."
        yield Finding("yes", "miniboss-room-destroyed", text, miniboss.card.id)
    if slot > 1:
        yield Finding("yes", "destroy-gap", "The rooms on its left slide toward the boss to close the gap.")
    if [bool(dungeon.stack(other).miniboss) for other in dungeon.neighbours(slot)] == [True, True]:
        text = "Two minibosses end up side by side. Both stay: the ban applies only when building."
        yield Finding("yes", "miniboss-adjacent-later", text)
