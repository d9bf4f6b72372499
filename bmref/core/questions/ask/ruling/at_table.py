"""Questions about the remembered table: what a player may do, who gets a Hero, and who is winning."""

from typing import Any

from msgspec.structs import replace

from bmref.core.questions.ask.reading.token import Token, having, seated, sure, without
from bmref.core.questions.ask.ruling.hearing import STURDY, Hearing, as_used, in_words, lies_with
from bmref.core.questions.ask.ruling.moments import moment_asked
from bmref.core.questions.ask.ruling.ruling import Ruling, answered, as_told, counted, ruled
from bmref.core.questions.oracle import can, resolve
from bmref.core.questions.oracle.records import needed
from bmref.core.questions.oracle.seats import as_one_word, find_seat
from bmref.core.table.seat import Seat
from bmref.core.verdicts.verdict import Reason
from bmref.core.words import count, listing

_AS_IT_STANDS = ", as the table stands?"
_OF_A_TALLY = ("HOWMUCH", "DOES", "WHO", "HAVE", "IS", "ON", "IN", "DUNGEON", "TOTAL", "END")
_TALLIES = {"COIN": "coin", "SOUL": "Soul", "WOUND": "Wound"}


def at_table(hearing: Hearing) -> Ruling:
    sentence, verb = hearing.sentence, hearing.sentence.verb.tag
    if verb == "WIN":
        return _who_is_winning(hearing)
    if verb == "LURE":
        return _who_gets(hearing)
    sure(all(thing.owner != "me" for thing in sentence.things))
    if verb in ("BUILD", "PROMOTE", "USE") and sentence.opener != "HOWMUCH":
        players = seated(sentence.main)
        sure(sentence.asker in (f"@{players[0]}", "") and len(players) <= 2)
        return _a_move(hearing, players[0], players[-1])
    hearing.seat = _seat_asked(hearing)
    if sentence.opener == "HOWMUCH" and not sentence.things and sentence.asks("TREASURE", *_TALLIES):
        return _tally(hearing, hearing.seat)
    if sentence.opener == "HOWMUCH" or verb in ("DEAL", "HURT"):
        from bmref.core.questions.ask.ruling.amounts import how_much

        return how_much(hearing)
    if verb in ("BOOST", "WORK", "DO"):
        from bmref.core.questions.ask.ruling.listed import among_others

        return among_others(hearing)
    from bmref.core.questions.ask.ruling.fate import heros_fate

    _find_the_hero(hearing)
    return heros_fate(hearing)


def _seat_asked(hearing: Hearing) -> Seat:
    """Whose dungeon it is: "does Cy kill it if Ann casts Assassin" is about Cy's."""
    sentence, main = hearing.sentence, hearing.sentence.main
    players = [who for at, who in enumerate(main[:-1]) if main[at + 1].tag not in ("SPELL", "ITEM", "USE")]
    names = seated(having(sentence.tokens, "DUNGEON")) or seated(having(players, "WHO"))
    names = names or seated(having(sentence.things, "ROOM", "HERO"))
    sure(len(names) == 1)
    seats = needed(hearing.records.table()).seats
    return seats[find_seat(seats, names[0])]


def _find_the_hero(hearing: Hearing) -> None:
    """ "The thief" is the one such Hero in town, or at an entrance."""
    hero = hearing.sentence.hero or Token("")
    if hero.card or "health" in hero.marks:
        return
    waiting = [each for _, each in needed(hearing.records.table()).waiting_heroes()]
    found = [each for each in waiting if hero.sorts == list(each.card.treasure or ())]
    sure(hero.sorts and len(found) == 1 and not found[0].item and found[0].damage == 0 and found[0].card.health)
    card = found[0].card
    hero.card = card if card.id else None
    hero.marks.update({"health": str(card.health), "sort": "epic" if card.epic else "ordinary", "at": "entrance"})


def _tally(hearing: Hearing, seat: Seat) -> Ruling:
    """A player's coins, Souls, Wounds, or treasure of one kind."""
    sentence = hearing.sentence
    nouns = having(sentence.main, "TREASURE", *_TALLIES)
    sentence.heeds_only(list(_TALLIES), ())
    sure(len(nouns) == 1 and sentence.is_one_clause)
    sure(without(sentence.main, *_OF_A_TALLY) == nouns)
    options: dict[str, Any] = {"who": as_one_word(seat.name), "hero": STURDY}
    result = resolve.resolve_adventure(hearing.records, **options)
    ruling = replace(ruled(result, "", ["resolve", "adventure"], options), reasons=())
    if nouns[0].tag == "TREASURE":
        sure(result.verdict == "yes")
        measure = f"{nouns[0].value} treasure"
        number = next((icons for kind, icons in result.treasure.items() if kind == nouns[0].value), None)
        return counted(replace(ruling, reading=f"How much {measure} has {seat.name}{_AS_IT_STANDS}"), number, measure)
    noun = _TALLIES[nouns[0].tag]
    number = {"coin": seat.coins, "Soul": seat.souls, "Wound": seat.wounds}[noun]
    reading = f"How many {noun}s has {seat.name}{_AS_IT_STANDS}"
    ruling = as_told(True, Reason(None, None, "That is what the table has recorded."), reading, "table")
    return counted(ruling, number, noun if number == 1 else f"{noun}s")


def _a_move(hearing: Hearing, player: str, owner: str) -> Ruling:
    """`owner` is the player whose dungeon it is made on."""
    sentence, verb = hearing.sentence, hearing.sentence.verb
    hearing.check_story([])
    sentence.heeds_only(("MOMENT", "SLOT"), ("level", "slot", "side", "at"))
    things = sentence.things
    sure(sentence.opener in ("CAN", "WHERE") and all(thing in sentence.main for thing in things))
    thing = things[0] if things else Token("MINIBOSS")
    at, where = _place(hearing, thing)
    moment, when = moment_asked(sentence)
    if "soon" in verb.marks and not moment:  # "now" is the table's own phase
        phase = needed(hearing.records.table()).turn.phase
        moment, when = {"phase": phase}, f" in the {phase.capitalize()} phase"
    owner = _holder(hearing, sentence.things[1], owner) if at and player == owner and things[1:] else owner
    options: dict[str, Any] = {"who": as_one_word(owner), **moment}
    name = as_used(thing)
    if verb.tag == "PROMOTE":
        sure(thing.tag == "MINIBOSS" and "level" not in thing.marks and player == owner)
        options["at"] = name if thing.card else at
        words, verdict = ["can", "promote"], can.can_promote(hearing.records, **options)
    elif verb.tag == "BUILD" or (verb.value == "play" and not thing.is_played_from_hand):
        sure(things and "level" not in thing.marks and player == owner)
        options["at"] = at
        words, verdict = ["can", "build", name], can.can_build(hearing.records, name, **options)
    else:
        sure(things and sentence.opener == "CAN")
        name += (f" on {at}" if at else "") + (f" by {as_one_word(player)}" if player != owner else "")
        if not at and (targets := _players_aimed_at(hearing)):
            sure(targets == [f"@{owner}"] or (player == owner and "own" in things[-1].marks))
            is_for_opponents = any(ability.aim == "opponents" for ability in thing.abilities)
            name += f" to {as_one_word(owner)}" if player == owner and is_for_opponents else ""
            where = f" on {owner}"
        words = ["can", "cast" if thing.tag == "SPELL" else "activate", name]
        verdict = (can.can_cast if thing.tag == "SPELL" else can.can_activate)(hearing.records, name, **options)
    thing.marks.pop("slot", "")  # `where` tells it
    return ruled(verdict, f"Can {player} {words[1]} {in_words(thing)}{where}{when}{_AS_IT_STANDS}", words, options)


def _place(hearing: Hearing, thing: Token) -> tuple[str | None, str]:
    """Where the card goes or is aimed, as the oracle takes it and in words."""
    sentence = hearing.sentence
    others = [other for other in sentence.things[1:] if other.card or other.sorts]
    slot = thing.marks.get("slot") or sentence.fact("SLOT")
    if others:
        sure(others == sentence.linked(thing, "ON", "IN") and others[0].card and not slot)
        return as_used(others[0]), f" on {in_words(others[0])}"
    sure(slot != "last")
    return slot or None, " in a new slot" if slot == "new" else f" at slot {slot}" if slot else ""


def _holder(hearing: Hearing, aim: Token, player: str) -> str:
    """Whose the card is that a use is aimed at: the user's, or else the one other player's who shows it."""
    holders = [seat.name for seat in needed(hearing.records.table()).seats if lies_with(seat, aim)]
    is_open = hearing.sentence.verb.tag == "USE" and not aim.owner and len(holders) == 1
    return holders[0] if is_open else player


def _players_aimed_at(hearing: Hearing) -> list[str]:
    """ "On Ben", or "on a Hero in Ben's dungeon"."""
    main, hero = hearing.sentence.main, hearing.sentence.hero
    sure(not hero or hero.marks.get("at") in (None, "inside"))
    named = [who.value for at, who in enumerate(main[1:]) if who.tag == "WHO" and main[at].tag == "ON"]
    return named or ([hero.owner] if hero and hero.owner else [])


def _who_gets(hearing: Hearing) -> Ruling:
    """Also "does Ann lure the mage"."""
    sentence = hearing.sentence
    hearing.check_story([])
    sentence.heeds_only((), ("at", "health"))
    sure([thing.tag for thing in sentence.things] == ["HERO"])
    hero = sentence.things[0]
    kinds = [sort for sort in hero.sorts if sort not in ("epic", "ordinary")]
    if not (hero.card or hero.sorts) and sentence.opener == "WHOM":  # those in the table's town
        return ruled(
            resolve.resolve_bait(hearing.records), f"Who lures the Heroes{_AS_IT_STANDS}", ["resolve", "bait"], {}
        )
    sure(hero.card or len(kinds) == 1)
    options: dict[str, Any] = {"town": as_used(hero) if hero.card else kinds[0]}
    result = resolve.resolve_bait(hearing.records, **options)
    name = in_words(hero) if hero.card else f"the {kinds[0]}"
    ruling = ruled(result, f"Who lures {name}{_AS_IT_STANDS}", ["resolve", "bait"], options)
    if result.verdict != "yes":
        return ruling
    lurer = result.heroes[0].player
    told = f"{lurer} gets {name}" if lurer else f"Nobody gets {name}: it stays in town"
    if sentence.opener == "WHOM":
        return replace(ruling, headline=told)
    sure(sentence.asker.startswith("@"))
    return answered(ruling, lurer == sentence.asker[1:], told)


def _who_is_winning(hearing: Hearing) -> Ruling:
    """Also "is Ann winning". Until the game ends, the lead goes by what would win it."""
    sentence = hearing.sentence
    hearing.check_story([])
    sentence.heeds_only((), ())
    sure(not sentence.things and (sentence.opener, sentence.asker[:1]) in (("WHOM", ""), ("IS", "@")))
    result = resolve.resolve_winner(hearing.records)
    ruling = ruled(result, f"Who is winning{_AS_IT_STANDS}", ["resolve", "winner"], {})
    playing = [score for score in result.scores if score.position not in result.eliminated]
    if result.over or result.verdict != "yes" or not playing:
        sure(not sentence.asker)
        return ruling
    game = needed(hearing.records.table()).game
    by_net = (game.five_six or game.edition == "2023") and not sentence.verb.value
    ranks = [(score.net, 0) if by_net else (score.souls, -score.wounds) for score in playing]
    best = max(ranks)
    leaders = [score.player for score, rank in zip(playing, ranks, strict=True) if rank == best]
    sure(not sentence.verb.value or len(leaders) == len([score for score in playing if score.souls == best[0]]))
    lead = f"{leaders[0]} leads" if len(leaders) == 1 else f"{listing(leaders)} are level"
    if by_net:
        lead += f", with a score of {best[0]}"
        told = "In this game the best Souls minus Wounds wins, so the lead goes by that."
    else:
        lead += f", with {count(best[0], 'Soul')} and {count(-best[1], 'Wound')}"
        told = "The lead goes by Souls. Wounds are counted only where Souls are level."
    ruling = replace(ruling, reasons=(Reason(None, None, told), *ruling.reasons))
    if sentence.asker:
        return answered(ruling, leaders == [sentence.asker[1:]], lead)
    return replace(ruling, headline=f"{lead}. {result.headline}")
