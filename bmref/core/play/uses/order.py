"""In what order do declared Spells and abilities resolve?"""

from collections.abc import Iterator, Sequence

from bmref.core import Value, extend
from bmref.core.cards.ability import Ability
from bmref.core.cards.card import Card
from bmref.core.cards.effects import Cancel, Silence
from bmref.core.cards.rules import Ruling
from bmref.core.play.game.settings import assumptions
from bmref.core.play.game.xp import by_xp
from bmref.core.table.effect import Effect
from bmref.core.table.game import Game, House
from bmref.core.table.seat import Boss
from bmref.core.verdicts.findings import not_modelled, relies_on, unique, unread
from bmref.core.verdicts.messages import Message
from bmref.core.verdicts.verdict import Verdict, by_house, decide, settled


class Declared(Value, frozen=True):
    """A Spell or an ability that a player has declared."""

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


class Order(Verdict, frozen=True, kw_only=True):
    order: tuple[int, ...] | None
    plays: tuple[str, ...]  # as declared
    rulings: tuple[Ruling, ...]
    cancelled: tuple[int, ...] | None = None  # the plays that end up doing nothing, numbered as declared


def order_of(active: Boss, plays: Sequence[Declared], game: Game) -> Order:
    findings = [finding for index in range(len(plays)) for finding in _notes(plays, index)]
    findings += [*unread(play.card for play in plays), *assumptions(game)]
    findings.append(Message("assumed", None, "each play is legal when it is declared", aside=True))
    order: list[int] | None
    if game.edition == "2023":
        order = list(reversed(range(len(plays))))
        text = "In the 2023 rules the newest effect resolves first, whoever is active."
        findings.append(Message("yes", "priority-lifo", text, dispute="edition-priority"))
    else:
        order = _classic(active, plays, findings, game.house)
    names = tuple(f"{play.player}: {play.card.label}" for play in plays)
    cancelled = _cancelled(plays, order or [], findings)
    verdict = decide(findings, game.house, f"{plays[order[0]].card.label} resolves first" if order else "")
    ids = {play.card.id for play in plays}
    rulings = unique(ruling for play in plays for ruling in play.card.rulings)
    return extend(
        verdict, Order, plays=names,
        order=tuple(index + 1 for index in order) if order and verdict.verdict == "yes" else None,
        cancelled=tuple(sorted(index + 1 for index in cancelled)) if verdict.verdict == "yes" else None,
        rulings=tuple(sorted(rulings, key=lambda ruling: -len(ids.intersection(ruling.cards)))),
    )  # fmt: skip


def _cancelled(plays: Sequence[Declared], order: list[int], findings: list[Message]) -> list[int]:
    """A cancel that resolves stops the newest Spell of another player that was declared before it."""
    stopped: list[int] = []
    for turn, index in enumerate(order):
        play = plays[index]
        answered = [
            n for n in range(index) if plays[n].player != play.player and n in order[turn:] and n not in stopped
        ]
        spells = [n for n in answered if plays[n].card.kind == "spell"]
        rooms = [n for n in answered if plays[n].card.kind in ("room", "miniboss") and _cancels(plays, n)]
        if index in stopped:
            continue
        if _cancels(plays, index) and spells:
            stopped.append(spells[-1])
            text = f"{play.card.label} cancels {plays[spells[-1]].card.label}, which does nothing."
            findings.append(Message("yes", "spell-canceled", text, card=plays[spells[-1]].card.id))
        elif _silences(plays, index) and rooms:
            stopped.append(rooms[-1])
    return stopped


def _classic(active: Boss, plays: Sequence[Declared], findings: list[Message], house: House) -> list[int] | None:
    cancels = [index for index in reversed(range(len(plays))) if _cancels(plays, index) or _silences(plays, index)]
    for index in list(cancels):
        calls = list(_interruption(active, plays, index))
        findings += [settled(call, house) for call in calls]
        if any(by_house(call, house).status == "no" for call in calls):
            cancels.remove(index)
    rest = [index for index in range(len(plays)) if index not in cancels]
    own = [index for index in rest if plays[index].player == active.card.label]
    others = {plays[index].player: plays[index].boss for index in rest if index not in own}
    if cancels:
        findings.append(Message("yes", "priority-cancel", "A cancel interrupts a declared Spell, whoever is active."))
    if len(cancels) > 1:
        findings.append(Message("yes", "priority-cancel-chain", "Of several cancels, the newest goes first."))
    if own:
        text = "The active player's effects resolve first. Under the 2023 rules, the newest would."
        findings.append(Message("yes", "priority-active", text, "edition-priority", card=active.card.id))
    if others:
        findings.append(
            Message("yes", "priority-others", "The other players' effects resolve from the highest XP down.")
        )
    for index in rest:
        # Short of a ruling, an effect that may end in a cancel might jump the queue too.
        for ability in plays[index].abilities:
            if "timing" in ability.affects and not ability.does and _answers_spell(plays, index):
                findings.append(not_modelled(Effect(plays[index].card, ability, 0, 0)))
    ranks, notes = by_xp(list(others.values()), "priority-others", house)
    findings += notes
    if ranks is None:
        return None
    players = [list(others)[rank] for rank in ranks]
    return cancels + own + [index for player in players for index in rest if plays[index].player == player]


def _answers_spell(plays: Sequence[Declared], index: int) -> bool:
    mine = plays[index]
    return any(earlier.card.kind == "spell" and earlier.player != mine.player for earlier in plays[:index])


def _cancels(plays: Sequence[Declared], index: int) -> bool:
    return _answers_spell(plays, index) and any(
        ability.has(Cancel) and _in_time(ability, plays[:index], plays[index]) for ability in plays[index].abilities
    )


def _in_time(cancel: Ability, earlier: Sequence[Declared], play: Declared) -> bool:
    """It works in a phase in which the Spell that it answers can be cast."""
    spell = [other.card for other in earlier if other.card.kind == "spell" and other.player != play.player][-1]
    return not (cancel.phases and spell.phases) or any(phase in spell.phases for phase in cancel.phases)


def _silences(plays: Sequence[Declared], index: int) -> bool:
    """It takes away a room's text, in answer to an opponent's room that cancels."""
    play = plays[index]
    return any(ability.has(Silence) for ability in play.abilities) and any(
        plays[n].card.kind in ("room", "miniboss") and plays[n].player != play.player and _cancels(plays, n)
        for n in range(index)
    )


def _interruption(active: Boss, plays: Sequence[Declared], index: int) -> Iterator[Message]:
    play = plays[index]
    name, before = play.card.label, plays[index - 1]
    if _cancels(plays, index):
        if before.player == play.player and before.card.kind != "spell":
            text = f"If {before.card.label} was used to fetch {name}, it resolves before the cancel."
            yield Message("warning", "priority-cancel", text, card=before.card.id)
    elif play.player == active.card.label and any("priority-active" in ruling.rules for ruling in play.card.rulings):
        text = f"The FAQ lets the active player answer a room's cancel with {name}, in time to stop it."
        yield Message("yes", "priority-active", text, card=play.card.id)
    else:
        text = (
            f"No source says whether {name} comes in time to stop a room's cancel here. For: the FAQ allows such an "
            "answer to the active player, for one card. Against: only a cancel may interrupt."
        )
        yield Message(
            "judge", "priority-cancel", text, "silence-a-cancel", "no", "it comes too late", card=play.card.id
        )


def _notes(plays: Sequence[Declared], index: int) -> Iterator[Message]:
    play = plays[index]
    card = play.card
    cancels = [ability.has(Cancel) for ability in play.abilities]
    if _cancels(plays, index) or _silences(plays, index):
        yield from relies_on(card, "ability")
    if _cancels(plays, index) and not all(cancels):
        yield Message("assumed", None, f"{card.label} uses the level that cancels a Spell")
    elif cancels and all(cancels) and not _answers_spell(plays, index):
        text = f"{card.label} cancels only Spells, and has none to answer here, so it waits its turn."
        yield Message("warning", "ability-not-spell", text, card=card.id)
    elif cancels and all(cancels) and not _cancels(plays, index):
        text = f"{card.label} does not work in the phase in which that Spell is cast, so it cancels nothing."
        yield Message("warning", "spell-phases", text, card=card.id)
    elif not cancels and card.id and not card.unsourced_ability:
        text = f"{card.label} has no ability that a player activates. It is put in order as if it had."
        yield Message("warning", "ability-activated", text, card=card.id)
