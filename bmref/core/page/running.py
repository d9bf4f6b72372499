"""Does it die? A Hero's way through a dungeon, whole or room by room, with what each player uses on the way."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from bmref.core.cards.card import Card
from bmref.core.cards.stand_in import plain_hero
from bmref.core.errors import BadInput
from bmref.core.page import choosing, commands, faces, heroes, moves
from bmref.core.page.parts import (
    Part,
    Parts,
    box,
    button,
    buttons,
    fields,
    heading,
    items,
    line,
    mark,
    menu,
    part,
    words,
)
from bmref.core.page.picker import pick
from bmref.core.page.session import Asked, Mark, Screen, Session
from bmref.core.page.using import USABLE, aimed
from bmref.core.play.heroes.adventure import Adventure, Entry, with_could_kill
from bmref.core.play.legal import responses
from bmref.core.play.turn.next_step import due_to_run
from bmref.core.table.hero import Hero
from bmref.core.table.moves import At, Run, Use
from bmref.core.verdicts.verdict import Verdict


def start(session: Session, seat: int) -> None:
    """With the Hero that is next at that entrance, if there is one, and the uses that its run was closed with."""
    late = [hero for hero in session.table.seats[seat].entrance if hero.waits == "late"]
    waiting = due_to_run(session.table, seat) or late
    run, left = Run(tuple(waiting[:1]), seat=seat), session.this_turn.run
    is_same = left and left.seat == seat and left.heroes[:1] == run.heroes
    session.ask(Asked("run", move=left if is_same else run), seat)


def _without(values: Sequence[Any], place: int) -> tuple[Any, ...]:
    return (*values[:place], *values[place + 1 :])


class RunScreen:
    def __init__(self, session: Session, run: Run, asked: Asked) -> None:
        self.session, self.run = session, run
        self.table = session.table_for(moves.cards_of(run))
        result = moves.ruling(session, run)
        self.verdict = result
        self.result = result if isinstance(result, Adventure) else None
        self.hero = asked.hero if asked.hero <= len(run.heroes) else 1
        self.way = self.result.heroes[self.hero - 1] if self.result and self.result.heroes else self.result
        self.entries: Sequence[Entry] = (self.way.entries if self.way else None) or ()
        # Where the way is unknown, every room can still be stepped to.
        self.path = [entry.slot for entry in self.entries] or self.table.seats[run.seat].slots
        self.step = None if asked.step is None else min(asked.step, len(self.path))
        self.slot, self.visit = self.place(self.step or 0)

    def place(self, step: int) -> tuple[int | None, int]:
        """The slot that the Hero is in at that step, and for which time."""
        return (self.path[step - 1], self.path[:step].count(self.path[step - 1])) if step else (None, 1)

    def at_step(self, use: Use, step: int) -> Use:
        slot, visit = self.place(step)
        return replace(use, moment=slot, visit=visit if visit > 1 else None)

    def where(self, step: int) -> str:
        slot, visit = self.place(step)
        room = self.table.seats[self.run.seat].stack(slot).top.name if slot else ""
        return f"In {room}{' again' * (visit > 1)}" if slot else "Before it goes in"

    def change(self, **changes: Any) -> None:
        self.session.amend(move=replace(self.run, **changes))
        self.session.requests["answers"] = True

    def add_use(self, use: Use) -> None:
        self.change(uses=(*self.run.uses, use))

    def change_hero(self, **changes: Any) -> None:
        """Of the last Hero. One that waits at the entrance is corrected there too."""
        old = self.run.heroes[-1:]
        hero = replace(old[0], **changes) if old else Hero(**changes)
        if hero.identity and "item" in changes:
            heroes.give(self.session, old[0], changes["item"])
        elif hero.identity:
            heroes.correct(self.session, old[0], hero)
        self.change(heroes=(*self.run.heroes[:-1], hero))

    def set_health(self, health: int) -> None:
        last = self.run.heroes[-1] if self.run.heroes else None
        self.change_hero(card=replace(last.card, health=health) if last and last.identity else plain_hero(str(health)))

    def go_to(self, step: int | None) -> None:
        self.session.amend(step=step)

    def cast(self, use: Use) -> None:
        """At the step that is shown. With none, at the first that allows it, unless another is chosen."""
        run = self.run
        table = self.session.table_for([*moves.cards_of(run), use.card])
        for step in range(len(self.path) + 1) if self.step is None else [self.step]:
            slot, visit = self.place(step)
            if legal := responses(table, run, self.hero, slot, use, visit):
                # A room that only an earlier use rules out is offered too, so that the verdict says why.
                bare = replace(run, uses=())
                alone = responses(table, bare, self.hero, slot, use, visit) if run.uses and legal[0].on else []
                then = partial(self.ask_when, step) if self.step is None else self.add_use
                choosing.choose(self.session, [*alone, *(one for one in legal if one not in alone)], then)
                return
        # For the same reason, one that is not allowed at all is added.
        self.add_use(self.at_step(replace(use, hero=self.hero if self.hero > 1 else None), self.step or 0))

    def ask_when(self, first: int, use: Use) -> None:
        """Only if a later step is allowed too, and gives the run another end."""
        session, run = self.session, self.run

        def ruled(one: Use) -> Verdict:
            return moves.ruling(session, replace(run, uses=(*run.uses, one)))

        ways = [(first, use, ruled(use).headline)]
        for step in range(first + 1, len(self.path) + 1) if ruled(use).verdict != "no" else ():
            later = self.at_step(use, step)
            with suppress(BadInput):  # what it picks is gone by then
                if ruled(later).verdict == "yes" and ruled(later).headline != self.verdict.headline:
                    ways.append((step, later, ruled(later).headline))
        if all(end == ways[0][2] for _, _, end in ways):
            self.add_use(use)
            return
        each = [button(f"{self.where(step)}: {end}", partial(self.add_use, one), "wordy") for step, one, end in ways]
        session.open(f"{faces.name(use.card)}: where is the Hero?", lambda: [box("buttons", each)])

    def pick_use(self) -> None:
        session, run = self.session, self.run

        def picked(card: Card) -> None:
            uses = {user: aimed(Use(card, user), run.seat) for user in self.table.playing}
            users = [button(self.table.player(user), partial(self.cast, use)) for user, use in uses.items()]
            if len(users) > 1:
                session.open(f"Who uses {faces.called(card)}?", lambda: [box("buttons", users)])
            else:
                self.cast(Use(card, run.seat))

        pick(session, "A Spell, or a card from a hand", USABLE, picked, hint="A Spell, or any other card")

    def mark_at(self, at: At) -> Mark | None:
        """What the Hero takes there, each time that it comes, and the Health that it has left."""
        if at == "new":
            return None
        if at not in self.path:
            return Mark(mark("plain", "–"))
        visits = [entry for entry in self.entries[: self.step] if entry.slot == at]
        taken = [None if e.damage is None or e.hurt is None else e.damage + e.hurt for e in visits]
        text = " ".join("?" if damage is None else f"−{damage}" if damage else "0" for damage in taken) or "?"
        left = visits[-1].health_left if visits else None
        steps = [step for step, slot in enumerate(self.path, 1) if slot == at]
        reached = len(self.path) if self.step is None else self.step
        step = next((step for step in steps if step > reached), steps[0])
        if steps[0] > reached:
            badge = mark("plain", "·")
        elif self.way and self.way.dies_at == at and steps[-1] <= reached:
            badge = mark("soul", f"{text} dies")
        else:
            badge = mark("plain", text if left is None else f"{text}\n{left} left")
        return Mark(
            badge | {"look": f"{badge['look']} here"} if at == self.slot else badge, None, partial(self.go_to, step)
        )

    def kills(self) -> Part | None:
        result = self.result
        if result is None or self.step is not None:
            return None
        found = self.session.later("kills", self.run, lambda: with_could_kill(self.table, self.run, result).could_kill)
        return buttons(*(button(f"Kill it {k.text}", partial(self.add_use, k.move), "wordy") for k in found or ()))

    def if_recorded(self) -> Part | None:
        """A judge's call tells of no outcome."""
        session, run = self.session, self.run
        if self.verdict.cause != "judge" or not run.heroes:
            return None
        after = session.later("if recorded", run, lambda: moves.forced(session, run).table)
        return line(f"“Record anyway” gives {moves.scored(self.table, after, run)}.") if after else None

    def step_parts(self) -> Parts:
        if self.step is None:
            return []
        where = self.where(self.step) + (", after its damage" if self.slot else "")
        about = (self.run, self.hero, self.step)
        work = partial(responses, self.table, self.run, self.hero, self.slot, None, self.visit)
        uses = self.session.later("responses", about, work)
        offers = choosing.offers(self.session, uses or (), self.add_use)
        nothing = "" if uses is None else "No card on the table can be used now. A Spell may still be cast."
        return [heading(where, 2), box("buttons", offers) or line(nothing, "quiet")]

    def added(self) -> Part | None:
        def row(text: str, remove: Callable[[], None]) -> Part:
            return part("item", [words(text), button("", remove, "remove", icon="no", name=f"Remove {text}")])

        run = self.run
        fates = [f": {hero.fate}" if hero.fate else "" for hero in self.result.heroes] if self.result else []
        rows = [
            row(faces.hero_name(hero) + fate, partial(self.change, heroes=_without(run.heroes, place)))
            for place, (hero, fate) in enumerate(zip(run.heroes, fates, strict=False))
            if len(run.heroes) > 1
        ]
        rows += [
            row(choosing.in_run(self.table, run, n, self.verdict), partial(self.change, uses=_without(run.uses, n)))
            for n in range(len(run.uses))
        ]
        return items("added", rows)

    def hero_menu(self) -> Part | None:
        each = [(number, f"{number}. {faces.hero_name(hero)}") for number, hero in enumerate(self.run.heroes, 1)]
        choice = menu("Show the way of", each, self.hero, lambda number: self.session.amend(hero=number))
        return fields(choice) if len(each) > 1 else None

    def tools(self) -> Parts:
        last = self.run.heroes[-1] if self.run.heroes else None
        if self.step is not None:
            onwards = self.step < len(self.path)
            return [
                button("‹ Back", partial(self.go_to, self.step - 1 if self.step else None), repeats=True),
                button("Next room ›", partial(self.go_to, self.step + 1) if onwards else None, repeats=True),
            ]
        if last and last.identity and last.card.health:
            return []
        plain = None if last is None or last.card.id else last.card.health
        healths = [
            button(str(n), partial(self.set_health, n), icon="heart", name=f"{n} Health", pressed=n == plain)
            for n in heroes.USUAL_HEALTHS
        ]
        by_name = partial(heroes.pick_hero, self.session, lambda card: self.change_hero(card=card))
        return [*healths, button("Hero…", by_name)]

    def after(self) -> Parts:
        session, run = self.session, self.run
        if session.index != run.seat:
            back = button("Back to the run", lambda: session.remember(seat=run.seat))
            is_lured = any(hero.identity for hero in run.heroes)
            moved = button("Run it here instead", lambda: self.change(seat=session.index, uses=()))
            return [buttons(back, None if is_lured else moved)]
        if not run.heroes:
            return []

        def behind(card: Card) -> None:
            self.change(heroes=(*run.heroes, Hero(card)))

        return [
            buttons(
                button("+ Item", partial(heroes.pick_item, session, lambda item: self.change_hero(item=item))),
                button("+ A Hero behind this one", partial(heroes.pick_hero, session, behind)),
            )
        ]

    def screen(self) -> Screen:
        session, run = self.session, self.run
        whose = f"{self.table.player(run.seat)}'s run" if self.table.kept else "Does it die?"
        hero = faces.hero_name(run.heroes[0]) if run.heroes else "Tap its Health below."
        stepping = button("Room by room", partial(self.go_to, 0)) if run.heroes and self.step is None else None
        return Screen(
            f"{whose}{':' if self.table.kept else ''} {hero}",
            self.verdict,
            look=moves.look(self.verdict),
            parts=[self.if_recorded(), self.added(), self.hero_menu(), *self.step_parts(), self.kills()],
            marks=self.mark_at if session.index == run.seat else None,
            after=self.after(),
            tools=self.tools(),
            actions=[
                stepping,
                button("+ Spell", self.pick_use),
                moves.record_button(session, run) if run.heroes else None,
            ],
            command=commands.for_move(session, run) if run.heroes or not self.table.kept else "",
        )
