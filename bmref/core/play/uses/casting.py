"""Making a use: pick the ability, judge it, pay for it, and carry it out."""

from msgspec.structs import replace

from bmref.core.cards import effects as verbs
from bmref.core.cards.ability import Ability
from bmref.core.play.building.level_up import awaited_choice, set_off_level_up
from bmref.core.play.dungeon.counts import holds, is_target_fit
from bmref.core.play.dungeon.rooms import reaches
from bmref.core.play.dungeon.view import View
from bmref.core.play.owed import owed_message, stays_up
from bmref.core.play.turn.next_step import due_to_run
from bmref.core.play.unknowns.attempt import Attempt
from bmref.core.play.uses import picks
from bmref.core.play.uses.allowed import idle_parts, judge_use
from bmref.core.play.uses.choices import as_use, chosen, complete, make_choices
from bmref.core.play.uses.events import announce, listeners
from bmref.core.play.uses.meanings import additions, meanings, nothing_to_use
from bmref.core.play.uses.paying import pay, pays_toll
from bmref.core.play.uses.triggers import build_granted, resolve_triggers, settle, take_up
from bmref.core.play.uses.waiting import waiting_for
from bmref.core.play.verbs.carry_out import carry_out
from bmref.core.play.verbs.items import turn_item
from bmref.core.table.effect import Effect
from bmref.core.table.moves import Use
from bmref.core.table.seat import MAX_ROOMS
from bmref.core.table.table import Table
from bmref.core.verdicts.findings import ask_for, say, say_of, unread
from bmref.core.verdicts.messages import Message
from bmref.core.verdicts.messages.windows import Window
from bmref.core.verdicts.verdict import decide


def pick_meaning(attempt: Attempt, use: Use, among: list[Effect], window: Window | None) -> Effect:
    """The one legal way to make the use, or each of them in turn. With none, the use is refused."""
    among = with_copied_items(attempt, among, use)
    judged = [(effect, judge_use(attempt.view(effect.seat), effect, use, window, True)) for effect in among]
    verdicts = [decide(findings, attempt.table.game.house).verdict for _, findings in judged]
    legal = [pair for pair, verdict in zip(judged, verdicts, strict=True) if verdict == "yes"]
    if not legal:
        nearest = [pair for pair, verdict in zip(judged, verdicts, strict=True) if verdict == "unclear"] or judged
        attempt.refuse([finding for _, findings in nearest for finding in findings])
        return nearest[0][0]
    if len(legal) > 1:
        legal = [pair for pair in legal if not idle_parts(attempt.view(pair[0].seat), pair[0])] or legal
    doubt = ask_which(attempt.table, use, [effect for effect, _ in legal]) if len(legal) > 1 else None
    effect, findings = attempt.choose(legal, doubt)
    attempt.findings += [*findings, *unread([use.card])]
    if len(legal) == 1 and effect.seat not in (use.seat, use.to):
        attempt.findings.append(say_of("assumed-opponent", effect, player=attempt.table.player(effect.seat)))
    return effect


def with_copied_items(attempt: Attempt, effects: list[Effect], use: Use) -> list[Effect]:
    return [copy for effect in effects for copy in _with_copied_item(attempt, effect, use)]


def _with_copied_item(attempt: Attempt, effect: Effect, use: Use) -> list[Effect]:
    """An Item that copies another has that Item's Boss ability in place of its own."""
    verb = picks.item_verb(effect)
    cards = picks.card_choices(attempt.table, effect, use) if verb and verb.to == "copy" else []
    if cards == [None]:
        attempt.refuse([ask_for(effect, ["taking ITEM"], [])])
    copies = [(card, ability) for card in cards if card for ability in card.abilities if ability.declared]
    return [replace(effect, card=card, ability=ability) for card, ability in copies] or [effect]


def ask_which(table: Table, use: Use, effects: list[Effect]) -> Message:
    words, uses = [], []
    for effect in effects:
        meant = as_use(table, effect)
        if any(other.card.id != effect.card.id for other in effects):
            words.append(f"taking {effect.card.name}")
            uses.append(replace(use, taking_card=effect.card))
        elif any(other.user != effect.user for other in effects) and effect.user is not None:
            words.append(f"by {table.player(effect.user)}")
            uses.append(replace(use, user=effect.user, by_opponent=True))
        elif any(other.seat != effect.seat for other in effects):
            words.append(f"to {table.player(effect.seat)}")
            uses.append(replace(use, to=effect.seat))
        elif any(other.ability.level != effect.ability.level for other in effects):
            words.append(f"@{meant.level}")
            uses.append(replace(use, level=meant.level))
        elif any(other.option != effect.option for other in effects):
            words.append(f"option {meant.option}")
            uses.append(replace(use, option=meant.option))
        else:
            words.append(f"from {meant.origin}")
            uses.append(replace(use, origin=meant.origin))
    asked = ask_for(effects[0], words, uses)
    return (
        asked if words[0].startswith(("by", "to", "taking")) else replace(asked, topic=say("which-way", use.card).topic)
    )


def make_use(attempt: Attempt, use: Use, effect: Effect, cancelled: bool = False) -> bool:
    """Gives whether it took effect. A cancelled Spell is paid for, but counts as never cast."""
    for_each = effect.ability.each and effect.user is not None and attempt.table.opponents(effect.user)
    if not (for_each and not effect.by_opponent):
        use = complete(attempt, effect, use)
        effect = chosen(attempt, effect, use)
    # Each die of a Spell's further part is rolled apart, so that part does not get the number.
    parts = [effect, *(replace(effect, ability=addition, number=None) for addition in additions(effect))]
    met = [part for part in parts if holds(attempt.view(part.seat), part.ability.only_if, part) is not False]
    for part in parts:
        pay(attempt, part, use)
    if use.card.kind == "spell" and (cancelled or not pays_toll(attempt, effect)):
        attempt.findings.append(say("cancelled", use.card))
        resolve_triggers(attempt)
        return False
    if use.card.kind == "spell":
        announce(attempt, "cast", use.seat, effect.user)
    if effect.ability.side == "boss":
        announce(attempt, "item-used", use.seat, effect.user)
    resolve_triggers(attempt)
    if use.card.kind == "spell" and attempt.hero and is_target_fit(attempt.view(effect.seat), effect) is False:
        attempt.findings.append(say_of("fizzles", effect))
        return False
    if for_each:
        others = [seat for seat in for_each if seat != effect.seat]
        attempt.set_off += [(replace(effect, seat=seat, targets=()), True) for seat in others]
    for part in met:
        carry_out(attempt, part)
    build_granted(attempt, effect, use)
    resolve_triggers(attempt)
    return True


def use_now(attempt: Attempt, use: Use, window: Window) -> None:
    """A use outside a Hero's run."""
    found = meanings(attempt.view(use.seat), use)
    claimed = attempt.table.claimed(use.card)
    user = found[0].user if found and found[0].source and use.card.kind == "boss" else None
    if user is not None and (awaited := awaited_choice(attempt.table, user)):
        attempt.refuse([owed_message(attempt.table, awaited)])
    if use.declined and claimed:
        if stays_up(use.card) and not claimed[1].face_down:
            attempt.refuse([say("item-stays-up", use.card)])
        turn_item(attempt, claimed[0], use.card, face_down=True)
    elif _used_at_entrance(attempt, use) or _recounted(attempt, use) or _levelled_at_end(attempt, use, found):
        return
    elif not found:
        attempt.refuse([nothing_to_use(use)])
    elif found[0].ability.declared and not waiting_for(attempt.table, use):
        make_use(attempt, use, pick_meaning(attempt, use, found, window))
    elif not name_ability(attempt, use, found):
        attempt.refuse([say_of("not-set-off", found[0])])


def _used_at_entrance(attempt: Attempt, use: Use) -> bool:
    """What a waiting Hero's Item allows at the entrance may be taken up ahead of the run."""
    carriers = [hero for hero in attempt.waiting() if hero.item and hero.item.id == use.card.id]
    if not carriers or use.by_opponent:
        return False
    last, attempt.hero = attempt.hero, carriers[0]
    fired = listeners(attempt, "hero-arrives", use.seat, use.seat)
    effect = next((one for one, _ in fired if one.card.id == use.card.id and one.ability.optional), None)
    if effect and any(effect.is_same(old) for old in attempt.table.resolved):
        attempt.refuse([say_of("spent-already", effect)])
    elif effect and use.declined:
        attempt.table = attempt.table.with_resolved(effect)
    elif effect:
        take_up(attempt, effect, use)
    attempt.hero = last
    return effect is not None


def _levelled_at_end(attempt: Attempt, use: Use, found: list[Effect]) -> bool:
    """A Level Up that a deactivated room has put off may decide the game, so its choice is given before `next`."""
    effect = next((one for one in found if one.ability.when == "level-up" and one.source), None)
    if effect is None or effect.user is None or not attempt.table.kept:
        return False
    seat = attempt.table.seats[effect.user]
    if seat.boss is None or seat.boss.leveled or not seat.room_count < MAX_ROOMS <= len(seat.stacks):
        return False
    _at_turns_end(attempt, use, effect)
    attempt.named.append(use)
    set_off_level_up(attempt, effect.user, seat.boss)
    resolve_triggers(attempt)
    return True


def _at_turns_end(attempt: Attempt, use: Use, effect: Effect) -> None:
    """A choice for the End of Turn may be made before `next`, but after every Hero. None can follow it."""
    table = attempt.table
    still_to_lure = table.turn.phase == "build" and table.town
    if use.phase or still_to_lure or any(due_to_run(table, seat) for seat in table.playing):
        attempt.refuse([say_of("not-turns-end", effect)])
    attempt.findings.append(say_of("taken-at-turns-end", effect))
    attempt.note_turn(effect.seat, ended=True)


def _recounted(attempt: Attempt, use: Use) -> bool:
    """A Spell that lies in the score is given again with the count that its condition turns on."""
    for old in attempt.table.resolved if use.number is not None and use.card.kind == "spell" else ():
        if old.card.id == use.card.id and old.user == use.seat and old.ability.has(verbs.AddScore):
            attempt.table = attempt.table.with_resolved(replace(old, number=use.number), instead_of=old)
            return True
    return False


def name_ability(attempt: Attempt, use: Use, found: list[Effect]) -> bool:
    """A use may name an ability that nobody declares, to give its target or number, or to take up its offer.

    False if the ability has yet to be set off.
    """
    resolved = attempt.table.resolved
    if waiting := waiting_for(attempt.table, use):
        settle(attempt, waiting, lambda effect: take_up(attempt, effect, use))
        return True
    if all(_takes_nothing(effect.ability) for effect in found):
        attempt.refuse([say_of("works-by-itself", found[0])])
        return True
    found = [effect for effect in found if not _takes_nothing(effect.ability)]
    if use.number is not None:
        found = [effect for effect in found if effect.ability.number] or found
    elif use.card.kind == "hero":
        found = [effect for effect in found if not effect.ability.number] or found
    for effect in found:
        if unbound := next((old for old in resolved if old.is_same(effect) and old.targets is None), None):
            bound = replace(unbound, targets=())
            if not use.declined:
                bound = make_choices(attempt, pick_meaning(attempt, use, [unbound], None), use)
            attempt.table = attempt.table.with_resolved(replace(bound, named=True), instead_of=unbound)
            return True
    ready = [effect for effect in found if _has_fired(attempt.view(use.seat), effect)]
    done = [old for old in resolved if any(_is_done(old, effect) for effect in ready)]
    if fresh := [e for e in ready if _repeats(e.ability) or not any(_is_done(old, e) for old in done)]:
        effect = pick_meaning(attempt, use, fresh, None)
        if _ends_turn(effect.ability) and effect.ability.acts_on_dungeon and not use.declined:
            _at_turns_end(attempt, use, effect)
        make_use(attempt, use, replace(effect, named=True, trigger_room=_new_room(attempt.view(effect.seat), effect)))
    elif ready and not attempt.table.kept:
        pick_meaning(attempt, use, ready, None)  # a line implies that it is in force
    elif any(_retells(attempt.table, use, old) for old in done):
        attempt.findings.append(say_of("done-already", done[0]))
    elif done:
        attempt.refuse([say_of("spent-already", done[0])])
    return bool(ready)


def _repeats(ability: Ability) -> bool:
    """Coins may be handed over more than once, and cards discarded."""
    discards = any(trigger.event == "discarded" for trigger in ability.triggers)
    return bool(ability.is_paid_by_opponents and ability.number) or discards


def _ends_turn(ability: Ability) -> bool:
    return any(trigger.event == "turn-ends" for trigger in ability.triggers)


def _retells(table: Table, use: Use, done: Effect) -> bool:
    """The use only says what the table has carried out by itself, or what is still in force."""
    lasts = done.ability.duration and all(isinstance(verb, verbs.Lasting) for verb in done.ability.does)
    slots = table.seats[done.seat].slots_of(done.targets)
    gone = len(slots) < len(done.targets or ())
    return (
        bool(lasts or not done.named)
        and (not use.on or gone or sorted(use.on) == slots)
        and (use.taking is None or (done.taken is not None and done.taken.fits(use.taking)))
        and use.taking_card in (None, done.taken_card)
        and use.number in (None, done.number)
        and use.to in (None, done.opponent, done.seat)
    )


def _is_done(old: Effect, effect: Effect) -> bool:
    return old.is_same(effect) and (old.seat == effect.seat or not effect.ability.each)


def _takes_nothing(ability: Ability) -> bool:
    """It is always in force, with no number to give and nothing for a player to switch or say."""
    said = any(isinstance(verb, verbs.LuredBy) and verb.by == "players" for verb in ability.does)
    return ability.ongoing and not (ability.number or ability.has(verbs.HandCoins) or said)


def _has_fired(view: View, effect: Effect) -> bool:
    """It was set off before the question, as far as a line can show. A kept table has most such things on offer."""
    ability, table = effect.ability, view.table
    if ability.ongoing:
        return effect.card.kind != "item"
    if effect.user is None or any(_is_done(old, effect) for old in table.resolved):
        return True
    events = [trigger.event for trigger in ability.triggers]
    if "level-up" in events:
        return not table.kept or ability.permanent
    if "built" in events:
        return bool(_new_room(View(table, effect.user), effect))
    # A discard from a hand may come without the table having seen it, and a choice for the turn's end may come early.
    early = _ends_turn(ability) and (ability.optional or ability.target is not None)
    return view.hero is None and table.kept and (early or "discarded" in events or "recovered" in events)


def _new_room(view: View, effect: Effect) -> int:
    """The room, built this turn, that has set it off."""
    for trigger in effect.ability.triggers:
        for stack in view.seat.stacks if trigger.event == "built" else ():
            if stack.new and (trigger.rooms is None or reaches(view, trigger.rooms, effect, stack) is not False):
                return stack.identity
    return 0
