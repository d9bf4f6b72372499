"""When a card may be used. A question's moment is a stretch of the turn's windows."""

from typing import Any

from bmref.core.questions.ask.reading.sentence import Sentence
from bmref.core.questions.ask.reading.token import Token, having, sure, without
from bmref.core.questions.ask.ruling.hearing import Hearing, card_of, in_a_line, in_words
from bmref.core.questions.ask.ruling.readiness import check_it_is_ready
from bmref.core.questions.ask.ruling.ruling import Ruling, by_name, ruled
from bmref.core.questions.oracle import can
from bmref.core.table.line import line_name
from bmref.core.verdicts.messages.windows import WINDOWS, Window

OF_A_MOVE = ("PLAYERS", "EDITION", "MOMENT", "COINS")
_OF_A_BARE_QUESTION = ("CAN", "DOES", "IS", "WHO", "USE", "PASSIVE", "STILL", "FINE", "TURNED", "ABILITY", "END")
_NAMES: list[str] = [window.step or window.phase for window in WINDOWS]
_WHILE_A_HERO_IS = {"inside": "entering..between-rooms", "entrance": "before-entry"}


def windows_asked(sentence: Sentence) -> list[Window]:
    """Those that fit all that is said of the moment; none if nothing is."""
    stretches = [token.value for token in having(sentence.tokens, "MOMENT")]
    if sentence.hero and sentence.hero.marks.get("at") in _WHILE_A_HERO_IS:
        stretches.append(_WHILE_A_HERO_IS[sentence.hero.marks["at"]])
    for clause in sentence.story:
        # An "after" or a "while" that gave no moment, and tells of no card, is a moment that was not understood.
        if clause[0].tag in ("AFTER", "WHILE"):
            sure(any(token.card or token.tag == "MOMENT" or "at" in token.marks for token in clause))
    if not stretches:
        return []
    first = max(_NAMES.index(stretch.split("..")[0]) for stretch in stretches)
    last = min(_NAMES.index(stretch.split("..")[-1]) for stretch in stretches)
    sure(first <= last)
    return list(WINDOWS[first : last + 1])


def moment_asked(sentence: Sentence) -> tuple[dict[str, Any], str]:
    """The oracle's options for the first open moment of the question's stretch, and that moment in words."""
    windows = windows_asked(sentence)
    if not windows:
        return {}, ""
    window = next((window for window in windows if window.open), windows[0])
    if window.step == "before-entry" and windows[-1].step in ("scoring", None):
        return {"phase": "adventure"}, " in the Adventure phase"
    return {"step": window.step} if window.step else {"phase": window.phase}, f" {window.during}"


def move_options(hearing: Hearing) -> tuple[dict[str, Any], str]:
    """The oracle's options for the moment, the coins and the game, and the first two in words."""
    options, when = moment_asked(hearing.sentence)
    if coins := hearing.sentence.fact("COINS"):
        options["coins"] = int(coins)
        when += f" with {coins} in the Hoard"
    return options | hearing.game(), when


def may_use(hearing: Hearing, thing: Token, line: str | None = None, spell: Token | None = None) -> Ruling:
    """May this Spell be cast, or this ability used, at the question's moment, and with that `spell` in effect?"""
    given, when = move_options(hearing)
    options: dict[str, Any] = {"dungeon": line, **given}
    if spell:
        options["spells"] = [line_name(card_of(spell))]
        when += f" after {in_words(spell)}"
    name = line_name(card_of(thing))
    if thing.tag == "SPELL":
        action, timing = "cast", can.can_cast(hearing.records, name, **options)
    else:
        levels = [ability.level for ability in thing.abilities if ability.declared and ability.side != "hero"]
        sure(levels)
        if thing.tag == "MINIBOSS":
            sure(thing.marks.get("level", str(levels[0])) == str(levels[-1]))  # else another power could be meant
            name += f"@{levels[-1]}"
        action, timing = "activate", can.can_activate(hearing.records, name, **options)
    # "After the reveal" may mean at once or any time later, so only a no holds both ways.
    windows = windows_asked(hearing.sentence)
    sure(timing.verdict == "no" or len(windows) < 2 or windows[0].phase != "reveal")
    # A card that is not yet allowed is not too late, and one whose time has passed is not too early.
    is_for_a_run = all(ability.needs_hero_inside for ability in thing.abilities) or card_of(thing).phases == (
        "adventure",
    )
    is_early = is_for_a_run and not any(window.phase in ("adventure", "end") for window in windows)
    sure(timing.verdict != "no" or hearing.sentence.fact("TURNED") != ("late" if is_early else "early"))
    reading = f"Can {in_words(thing)} be {'cast' if action == 'cast' else 'used'}{when}?"
    ruling = ruled(timing, reading, ["can", action, name], options)
    return by_name(ruling, [card_of(thing).label if thing.tag == "ROOM" else "its room"])


def one_use(hearing: Hearing) -> Ruling:
    """One card, at some moment or twice in a turn."""
    sentence = hearing.sentence
    thing, verb = sentence.named[0], sentence.verb
    heeded: tuple[str, ...] = (*OF_A_MOVE, "TWICE", "LURED") if sentence.says("TWICE") else (*OF_A_MOVE, "SLOT", "GOAL")
    heeded += ("RESPOND",) if sentence.says("MOMENT") else ()
    sentence.heeds_only(heeded, ("level", "state", "side", "at", "held", "hosted", "slot", "spent"))
    hearing.check_story([thing])
    sure(all(hearing.does(thing, deed.value) for deed in having(sentence.main, "DO", "GOAL")))
    sure(thing.tag != "SPELL" or not sentence.asks("ABILITY", "LEVELUP"))  # it is cast on one
    # To "play" a room may be to build it, and a room that is "allowed" may be allowed to be built.
    is_vague = verb.value == "play" or not (verb.tag or sentence.says("TWICE", "ABILITY") or "level" in thing.marks)
    sure(thing.is_played_from_hand or not (is_vague or "held" in thing.marks))
    sure(verb.tag != "WORK" or all(ability.declared for ability in thing.abilities[-1:]))
    sure(not (sentence.hero and sentence.hero.marks.get("at") == "town"))
    if sentence.says("TWICE") or "spent" in thing.marks:
        from bmref.core.questions.ask.ruling.scenes import used_again

        return used_again(hearing, thing)
    line = _line_for(sentence, thing)
    is_bare = (thing.tag == "SPELL" or "level" in thing.marks) and sentence.is_one_clause
    is_bare = is_bare and without(sentence.main, *_OF_A_BARE_QUESTION) == [thing]
    sure(line or windows_asked(sentence) or sentence.says("COINS") or is_bare)
    # "At once" for a new card may be during the reveal, or as soon as it is allowed.
    sure(not (thing.marks.get("state") == "new" and "soon" in verb.marks) or windows_asked(sentence))
    ruling = may_use(hearing, thing, line)
    sure(ruling.verdict == "no" or not _may_be_new_or_spent(sentence, thing))
    if ruling.verdict != "no":
        check_it_is_ready(sentence, thing, None, thing.abilities[-1:])
    # The right moment is not enough for "on his Level Up", or for a Spell "on an ability".
    links = having(sentence.main, "ON")
    is_aimed = links and having(sentence.main[sentence.main.index(links[0]) :], "LEVELUP", "ABILITY")
    sure(ruling.verdict == "no" or not is_aimed)
    dungeons = [token.owner for token in having(sentence.tokens, "HERO", "MOMENT") if token.owner]
    ability = thing.abilities[:1] if thing.tag == "SPELL" else thing.abilities[-1:]
    if ruling.verdict == "no" or not dungeons or not ability:
        return ruling
    if not ability[0].hero:
        sure("your own" not in ability[0].effect)
        return ruling
    from bmref.core.questions.ask.ruling.scenes import on_a_hero

    aimed = on_a_hero(hearing, thing, dungeons[0])
    return ruling if aimed.verdict == "yes" else aimed


def _may_be_new_or_spent(sentence: Sentence, thing: Token) -> bool:
    """The story tells of something that the card did, or that was done to it, which no mark records."""
    if thing.tag not in ("ROOM", "MINIBOSS") or "state" in thing.marks:
        return False
    told = [clause for clause in sentence.story if thing in clause and not having(clause, "SAY", "HERO", "MOMENT")]
    return any(having(clause, "USE", "GO", "GET", "ENTER", "HURT", "TURN", "MAKE", "TAKE") for clause in told)


def _line_for(sentence: Sentence, thing: Token) -> str | None:
    """A dungeon, where the state of the card or of its host matters."""
    host = sentence.host_of(thing) if thing.tag == "MINIBOSS" else None
    if not any("state" in each.marks for each in (thing, host) if each):
        return None
    if thing.tag == "BOSS":
        return f"room | {line_name(card_of(thing))}"
    line = in_a_line(thing)
    if thing.tag == "MINIBOSS":
        sure("level" in thing.marks)
        line = f"{in_a_line(host) if host else 'room'} + {line}"
    if thing.is_aimed:
        line += ", monster room, trap room"  # something to aim at, or to pay with
    return line
