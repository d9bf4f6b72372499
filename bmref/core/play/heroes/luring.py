"""Where a Hero goes, by the dungeons' treasure or by its own text."""

from msgspec.structs import replace

from bmref.core.cards.card import Card
from bmref.core.cards.effects import TREASURES, LuredBy, Treasure
from bmref.core.play.dungeon.counts import count as count_for
from bmref.core.play.dungeon.treasure import Icons
from bmref.core.play.dungeon.view import View
from bmref.core.play.game.xp import by_xp
from bmref.core.table.effect import Effect
from bmref.core.table.moves import Use
from bmref.core.table.table import Table
from bmref.core.verdicts.findings import phrase, relies_on, say, say_of, unique
from bmref.core.verdicts.messages import Message, Missing
from bmref.core.verdicts.verdict import settled
from bmref.core.words import listing

Places = dict[int, int | None]  # by a Hero's index in town: its dungeon's position, or None if it stays


def by_word(table: Table, index: int, effect: Effect, lure: LuredBy, findings: list[Message]) -> Places:
    """A card keeps it in town, or it goes where the players have said: by a use on that dungeon."""
    if lure.by == "players" and not effect.source:
        uses = (*(Use(effect.card, seat) for seat in table.playing), Use(effect.card, declined=True))
        findings.append(replace(say_of("lure-by-players", effect), missing=Missing("use", uses=uses)))
        return {}
    findings.append(say_of("special-lure", effect))
    return {index: effect.seat + 1 if lure.by == "players" and not effect.spent else None}


def by_score(views: list[View], index: int, effect: Effect, lure: LuredBy, findings: list[Message]) -> Places:
    """It goes to the one player with the fewest, or the most, and waits on a tie."""
    spans = [
        count_for(view, lure.count or "score", Effect(effect.card, effect.ability, view.index, view.index))
        for view in views
    ]
    findings += relies_on(effect.card, "ability")
    table = views[0].table
    numbers = [span.exact for span in spans if span.exact is not None]
    if len(numbers) < len(spans):
        what = phrase(f"count-{lure.count}")
        said = say_of("lure-counts-missing", effect, what=what, remedy=phrase(f"remedy-{lure.count}"))
        unknown = next(view for view, span in zip(views, spans, strict=True) if span.exact is None)
        souls = lure.count != "wound" and unknown.seat.souls is None
        findings.append(replace(said, missing=Missing("souls" if souls else "wounds", unknown.index)))
        return {}
    leading = min(numbers) if lure.fewest else max(numbers)
    leaders = [view.index for view, number in zip(views, numbers, strict=True) if number == leading]
    names = listing(table.player(seat) for seat in leaders)
    findings.append(say_of("special-lured" if len(leaders) == 1 else "special-tie", effect, players=names))
    return {index: leaders[0] + 1 if len(leaders) == 1 else None}


def wanted_treasure(hero: Card, lures: list[tuple[Effect, LuredBy]], findings: list[Message]) -> tuple[Treasure, ...]:
    """The treasures whose sum lures this Hero; none if that cannot be told."""
    named = (lures[0][1].treasure or (lures[0][0].treasure,)) if lures else hero.treasure or ()
    wanted = tuple(treasure for treasure in TREASURES if treasure in named)
    findings += relies_on(hero, "treasure", "ability") if lures else relies_on(hero, "treasure")
    if not wanted:
        findings.append(say("lure-unknown", hero))
    elif len(wanted) == 2:
        findings.append(say("hybrid-lure", hero, treasures=listing(wanted)))
    elif lures:
        findings.append(say_of("special-lure", lures[0][0]))
    return wanted


def by_treasure(
    table: Table, wanted: tuple[Treasure, ...], heroes: int, icons: dict[int, Icons], findings: list[Message]
) -> list[int | None]:
    """Where each of these Heroes goes, oldest first; nothing if that cannot be told."""
    name = phrase("all-treasure") if len(wanted) == len(TREASURES) else " + ".join(wanted)
    counts = {seat: sum(icon in wanted for icon in own.known) for seat, own in icons.items()}
    most = max(counts.values(), default=0)
    leaders = [seat for seat, number in counts.items() if number == most]
    unknown = [seat for seat, own in icons.items() if own.unknown]
    words = {"treasure": name, "players": listing(table.player(seat) for seat in leaders), "most": most}
    # Unknown icons can only add, so they do not matter in the dungeon that already leads alone.
    if unknown and not (unknown == leaders and len(leaders) == 1 and most):
        places = [
            phrase("place-of", place=p, player=table.player(seat)) for seat in unknown for p in icons[seat].unknown
        ]
        slots = [
            stack.slot
            for stack in table.seats[unknown[0]].stacks
            if stack.active and stack.treasure is None and stack.top.treasure is None
        ]
        missing = Missing("treasure", unknown[0], slots[0] if slots else None)
        findings.append(replace(say("treasure-unknown", places=listing(places)), missing=missing))
        copies = unique(effect for seat in unknown for effect in icons[seat].effects if effect.ability.permanent)
        findings += [say_of("treasure-copied", effect, places=listing(places)) for effect in copies]
        return []
    stay: list[int | None] = [None] * heroes
    if not most:
        findings.append(say("nobody-lures-five-six" if table.game.five_six else "nobody-lures", None, **words))
        return stay
    if len(leaders) == 1:
        findings.append(say("lured", None, **words))
        return [leaders[0] + 1] * heroes
    if not table.game.five_six:
        findings.append(say("tie-of-some" if len(leaders) < len(counts) else "tie", None, **words))
        return stay
    return _split(table, len(wanted), heroes, leaders, phrase("tied", **words), findings)


def _split(
    table: Table, types: int, heroes: int, leaders: list[int], tie: str, findings: list[Message]
) -> list[int | None]:
    """With five or six players, those tied for the lead share the Heroes."""
    game = table.game
    stay: list[int | None] = [None] * heroes
    dealt = heroes - heroes % len(leaders)
    if not game.seats_six and dealt:
        findings.append(settled(say("split-without-crash-landing", tie=tie), game.house))
        return stay
    if types > 1 and game.seats_six:
        splits = dealt and types == 2
        findings.append(settled(say("split-hybrids" if splits else "split-special", tie=tie), game.house))
        if (agreed_on := game.house.get("five-six-split-special")) and agreed_on.ruling == "no":
            return stay
    if not dealt or types > 2:
        findings.append(say("too-few-to-split", tie=tie))
        return stay
    order, notes = by_xp([table.seats[seat].boss for seat in leaders], "five-six-split-order", game.house)
    findings += [*notes, say("split", tie=tie), say("split-order")]
    if dealt < heroes:
        findings.append(say("split-remainder"))
    if order is None:
        return []
    return [leaders[order[n % len(order)]] + 1 if n < dealt else None for n in range(heroes)]
