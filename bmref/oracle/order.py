"""In what order do declared Spells and abilities resolve?"""

from collections.abc import Iterator, Sequence

from bmref.model import Value, extend
from bmref.model.ability import Ability
from bmref.model.card import Card
from bmref.model.dungeon import Boss
from bmref.model.rules import Ruling
from bmref.oracle.force import Power, not_modelled
from bmref.oracle.table import Game
from bmref.oracle.verdict import Finding, Verdict, assumed, decide, unique, unread
from bmref.oracle.xp import by_xp


class Play(Value, frozen=True):
    boss: Boss
    card: Card
    level: int | None = None

    @property
    def player(self) -> str:
        return self.boss.card.label

    @property
    def abilities(self) -> list[Ability]:
        """Those that it could mean."""
        return [a for a in self.card.abilities if (a.declared or a.when == "cast") and self.level in (None, a.level)]


class Order(Verdict, frozen=True):
    order: tuple[int, ...] | None
    plays: tuple[str, ...]  # as declared
    rulings: tuple[Ruling, ...]


def resolve_order(active: Boss, plays: Sequence[Play], game: Game) -> Order:
    findings = [finding for index in range(len(plays)) for finding in _notes(plays, index)]
    findings += unread(play.card for play in plays)
    order: list[int] | None
    if game.edition == "2023":
        order = list(reversed(range(len(plays))))
        text = "The newest effect resolves first, whoever is active. (Older books put the active player first.)"
        findings.append(Finding("yes", "priority-lifo", text, dispute="edition-priority"))
    else:
        order = _classic(active, plays, findings)
    names = tuple(f"{play.player}: {play.card.label}" for play in plays)
    verdict = decide(findings, f"{plays[order[0]].card.label} resolves first" if order else "")
    ids = {play.card.id for play in plays}
    rulings = unique(ruling for play in plays for ruling in play.card.rulings)
    return extend(
        verdict, Order, plays=names,
        order=tuple(index + 1 for index in order) if order and verdict.verdict == "yes" else None,
        rulings=tuple(sorted(rulings, key=lambda ruling: -len(ids.intersection(ruling.cards)))),
    )  # fmt: skip


def _classic(active: Boss, plays: Sequence[Play], findings: list[Finding]) -> list[int] | None:
    cancels = [index for index in reversed(range(len(plays))) if _cancels(plays, index) or _silences(plays, index)]
    for index in cancels:
        findings += _interruption(active, plays, index)
    rest = [index for index in range(len(plays)) if index not in cancels]
    own = [index for index in rest if plays[index].player == active.card.label]
    others = {plays[index].player: plays[index].boss for index in rest if index not in own}
    if cancels:
        findings.append(Finding("yes", "priority-cancel", "A cancel interrupts a declared Spell, whoever is active."))
    if len(cancels) > 1:
        findings.append(Finding("yes", "priority-cancel-chain", "Of several cancels, the newest goes first."))
    if own:
        text = "The active player's effects resolve ahead of the others'. (The 2023 book has the newest first.)"
        findings.append(Finding("yes", "priority-active", text, active.card.id, "edition-priority"))
    if others:
        findings.append(
            Finding("yes", "priority-others", "The other players' effects resolve from the highest XP down.")
        )
    for index in rest:
        # Short of a ruling, an effect that may end in a cancel might jump the queue too.
        for ability in plays[index].abilities:
            if ability.leaves_open == "spells" and _answers_spell(plays, index):
                findings.append(not_modelled(Power(plays[index].card, ability)))
    ranks, notes = by_xp(list(others.values()), "priority-others")
    findings += notes
    if ranks is None:
        return None
    players = [list(others)[rank] for rank in ranks]
    return cancels + own + [index for player in players for index in rest if plays[index].player == player]


def _answers_spell(plays: Sequence[Play], index: int) -> bool:
    mine = plays[index]
    return any(p.card.kind == "spell" and (mine.card.kind == "spell" or p.player != mine.player) for p in plays[:index])


def _cancels(plays: Sequence[Play], index: int) -> bool:
    return any(ability.does("cancel") for ability in plays[index].abilities) and _answers_spell(plays, index)


def _silences(plays: Sequence[Play], index: int) -> bool:
    """It takes away a room's text, in answer to an opponent's room that cancels."""
    play = plays[index]
    return any(ability.leaves_open == "room-text" for ability in play.abilities) and any(
        plays[n].card.kind in ("room", "miniboss") and plays[n].player != play.player and _cancels(plays, n)
        for n in range(index)
    )


def _interruption(active: Boss, plays: Sequence[Play], index: int) -> Iterator[Finding]:
    play = plays[index]
    name, before = play.card.label, plays[index - 1]
    if _cancels(plays, index):
        if before.player == play.player and before.card.kind != "spell":
            text = f"If {before.card.label} fetched {name}, it resolves first, in time for the cancel."
            yield Finding("warning", "priority-cancel", text, before.card.id)
    elif play.player == active.card.label and any("priority-active" in ruling.rules for ruling in play.card.rulings):
        text = f"The FAQ lets the active player answer a room's cancel with {name}, in time to stop it."
        yield Finding("yes", "priority-active", text, play.card.id)
    else:
        text = (
            f"No source says whether {name} comes in time to stop a room's cancel here. For: the FAQ allows such an "
            "answer to the active player, for one card. Against: only cancels jump the queue."
        )
        yield Finding("judge", "priority-cancel", text, play.card.id)


def _notes(plays: Sequence[Play], index: int) -> Iterator[Finding]:
    play = plays[index]
    card = play.card
    cancels = [ability.does("cancel") for ability in play.abilities]
    if _cancels(plays, index) and not all(cancels):
        yield assumed(f"{card.label} uses its cancel; write @2 or @3 after it to name a level")
    elif cancels and all(cancels) and not _answers_spell(plays, index):
        text = f"{card.label} cancels only Spells, and has none to answer here, so it does not jump the queue."
        yield Finding("warning", "ability-not-spell", text, card.id)
    elif not cancels and card.id and not card.unsourced_ability:
        text = f"{card.label} has no ability that a player declares. It is placed as if it had."
        yield Finding("warning", "ability-activated", text, card.id)
