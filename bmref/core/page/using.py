"""May this card be used now? The question names its user, who stays the same whichever dungeon is looked at."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from bmref.core.cards.card import Card, Kind
from bmref.core.cards.stand_in import stand_in
from bmref.core.page import answers, commands, faces, moves
from bmref.core.page.building import place_mark, place_marks
from bmref.core.page.choosing import card_name, choose
from bmref.core.page.parts import Part, box, button, fields, items, line, mark, menu, part, words
from bmref.core.page.picker import pick
from bmref.core.page.session import Asked, Mark, Screen, Session
from bmref.core.play.legal import legal_uses
from bmref.core.play.uses.timing import Timing
from bmref.core.play.uses.use import can_use, can_use_level_three
from bmref.core.table.game import Moment
from bmref.core.table.moves import At, Run, Use
from bmref.core.table.seat import Seat
from bmref.core.verdicts.messages.windows import WINDOWS
from bmref.core.verdicts.verdict import Verdict

USABLE: tuple[Kind, ...] = ("spell", "room", "miniboss", "boss", "item", "hero")


def is_usable(card: Card) -> bool:
    return any(not ability.ongoing for ability in card.abilities) or card.unsourced_ability


def usable_cards(seat: Seat) -> list[Card]:
    cards = [*seat.face_up(), *(item.card for item in seat.items if not item.face_down)]
    return list({card.id: card for card in cards if card.id and is_usable(card)}.values())


def start(session: Session) -> None:
    def picked(card: Card) -> None:
        ask(session, Use(card, session.index))

    title = f"{session.seat.name} uses" if session.seat.name else "Use a card"
    pick(session, title, USABLE, picked, usable_cards(session.seat), "A Spell, or any other card")


def ask(session: Session, use: Use) -> None:
    """`use.seat` is its user's."""
    session.ask(Asked("use", move=use))


def aimed(use: Use, dungeon: int) -> Use:
    return use if dungeon == use.seat else replace(use, seat=dungeon, by_opponent=True, user=use.seat)


def _moment_menu(session: Session, moment: Moment) -> Part:
    options = [
        (Moment(), "As it stands" if session.table.kept else "Any moment"),
        (Moment("adventure"), "Adventure: at any step"),
        *((Moment(window.phase, window.step), window.name) for window in WINDOWS),
    ]
    return menu("Now is", options, moment, lambda chosen: session.amend(moment=chosen))


def _user_menu(session: Session, use: Use) -> Part | None:
    table, is_own = session.table, all(ability.aim == "yours" for ability in use.card.abilities)

    def change(user: int) -> None:
        session.amend(move=replace(use, seat=user, origin=None))
        if is_own:
            session.look_at(user)

    if table.kept:
        return menu("Who uses it", [(index, table.player(index)) for index in table.playing], use.seat, change)
    if not session.seat.described or is_own:
        return None
    users = [(False, "This player"), (True, "An opponent")]
    return menu(
        "Who uses it", users, use.by_opponent, lambda other: session.amend(move=replace(use, by_opponent=other))
    )


def _chart(timing: Timing) -> Part | None:
    rows = [part("item", [mark(one.verdict, one.verdict), words(f" {one.name}")]) for one in timing.moments]
    return items("moments", rows)


def _other_phase(session: Session, asked: Asked, timing: Timing) -> str:
    """The one to which a use belongs, if the table's own has no moment for it."""
    now = session.table.turn.phase
    if not session.table.kept or asked.moment.phase or not timing.phases:
        return ""
    return timing.phases[0].capitalize() * all(one.verdict == "no" for one in timing.moments if one.phase == now)


def use_screen(session: Session, asked: Asked, use: Use) -> Screen:
    index, is_setup = session.index, session.table.turn.phase == "setup"
    moment = Moment("setup") if is_setup and not asked.moment.phase else asked.moment
    table, here = session.table_for([use.card], moment), aimed(use, index)
    casting = use.card.kind == "spell" if asked.casting is None else asked.casting
    timing = session.known("timing", (here, casting, moment), lambda: can_use(table, here, casting))
    can_record = session.seat.described and not session.table.over
    legal = session.later("legal", here, partial(_legal, session, use)) if can_record else None

    # An ability that a trigger sets off has no window of its own, so it is judged as a move.
    is_set_off = can_record and asked.casting is None and not any(ability.declared for ability in use.card.abilities)
    verdict: Verdict = timing
    if is_set_off or (legal and timing.verdict == "no" and not moment.phase):
        verdict = moves.ruling(session, legal[0] if legal else here)
    allowed = legal if legal and verdict.verdict != "no" else []
    phase = "" if is_set_off or is_setup or verdict.verdict == "no" else _other_phase(session, asked, timing)
    record = partial(moves.attempt, session, is_warned=bool(phase))

    def judge(one: Use) -> Verdict:
        return moves.ruling(session, one) if is_set_off else can_use(table, one, casting)

    actions = []
    if can_record and ((timing.phases and "adventure" in timing.phases) or any(a.hero for a in use.card.abilities)):
        actions.append(button("Try it on a Hero", partial(_try_on_hero, session, here)))
    if allowed:
        act = partial(choose, session, allowed, record)
        actions.append(button("Record anyway", act) if phase else button("Record", act, "main"))
    elif legal is not None and not _needs_hero(use.card):
        actions.append(button("Record anyway", partial(moves.make, session, here)))
    verb = "cast" if casting else "use"
    asking = f"Can {table.player(use.seat)} {verb}" if table.kept else verb.capitalize()
    where = f" on {table.player(index)}'s dungeon" if index != use.seat else ""
    has_target = legal is not None and any(ability.target for ability in use.card.abilities)
    reaches_others = table.kept and index == use.seat and any(a.aim != "yours" and a.target for a in use.card.abilities)
    options = [("phase", moment.phase), ("step", moment.step)]
    screen = Screen(
        f"{asking} {card_name(use)}{where}?",
        verdict,
        parts=[
            None if answers.quotes(verdict, use.card) else box("card-text", faces.card_text(use.card)),
            line("To aim it at another dungeon, tap that player.", "quiet") if reaches_others else None,
            fields(_user_menu(session, use), _moment_menu(session, asked.moment)),
        ],
        more=[_chart(timing)],
        marks=partial(_target_mark, session, here, allowed, judge) if has_target else None,
        actions=actions,
        command=commands.at_seat(
            session, ["can", "cast" if casting else "activate", commands.use_words(table, here)], list(options)
        ),
    )
    return moves.warned(session, screen, phase, allowed[0] if len(allowed) == 1 else None)


def _legal(session: Session, use: Use) -> list[Use]:
    """In the dungeon that is shown, or else in any."""
    table = session.table_for([use.card])
    return legal_uses(table, use, [session.index]) or legal_uses(table, use, table.opponents(session.index))


def _needs_hero(card: Card) -> bool:
    return bool(card.abilities) and all(ability.needs_hero_inside for ability in card.abilities)


def _try_on_hero(session: Session, use: Use) -> None:
    from bmref.core.page.running import RunScreen

    needs_room = _needs_hero(use.card)
    run = Run(session.seat.entrance[:1], () if needs_room else (use,), session.index)
    session.ask(asked := Asked("run", move=run))
    if needs_room:
        RunScreen(session, run, asked).cast(use)


def _target_mark(
    session: Session, here: Use, allowed: Sequence[Use], judge: Callable[[Use], Verdict], at: At
) -> Mark | None:
    if at == "new":
        return None
    if aiming := [use for use in allowed if use.seat == here.seat and at in use.on]:
        return Mark(mark("aim", "aim"), "yes", partial(choose, session, aiming, partial(moves.attempt, session)))
    one = replace(here, on=(at,))
    if session.asked and session.asked.opened == at:
        return place_mark(session, at, judge(one))
    return Mark(mark("plain", "why?"), None, lambda: session.amend(opened=at))


def level_three_screen(session: Session, asked: Asked) -> Screen:
    """An address that names no card asks about every miniboss's Level Three."""
    if (any_miniboss := stand_in("miniboss")) and not session.seat.described:
        return use_screen(session, replace(asked, casting=False), Use(any_miniboss))
    moment, at = asked.moment, int(asked.at) if asked.at else None
    timing = can_use_level_three(session.table_for((), moment), session.index, at)
    options: commands.Options = [("at", at), ("phase", moment.phase), ("step", moment.step)]
    screen = Screen(
        "Use a Level Three?",
        timing,
        parts=[fields(_moment_menu(session, moment))],
        more=[_chart(timing)],
        marks=place_marks(session, timing),
        command=commands.at_seat(session, ["can", "activate"], options),
    )
    return moves.warned(session, screen, _other_phase(session, asked, timing))
