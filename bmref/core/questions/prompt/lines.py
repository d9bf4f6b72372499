"""The commands that a line at the prompt could stand for. Each is a list of the words that follow `bmref`."""

import re
from collections.abc import Collection, Sequence
from itertools import takewhile

from bmref.core.cards.card import MAX_NAME, Card
from bmref.core.cards.catalogue import Catalogue
from bmref.core.cards.stand_in import is_stand_in, plain_hero
from bmref.core.errors import BadInput
from bmref.core.play.turn.next_step import next_step
from bmref.core.questions.oracle.heroes import items_among, read_heroes
from bmref.core.questions.oracle.limits import check_size
from bmref.core.questions.oracle.move_words import card_and_place, count_options
from bmref.core.questions.oracle.naming import Namer
from bmref.core.questions.oracle.short_names import by_short_name
from bmref.core.questions.oracle.slots import slots_named
from bmref.core.questions.oracle.uses import card_used
from bmref.core.questions.search_box import QUESTION_WORDS
from bmref.core.table.seat import Seat
from bmref.core.table.table import Table
from bmref.core.verdicts.findings import unique
from bmref.core.words import words

Command = list[str]
# The moves that are about one player, by each word that players use for them.
PLAYERS_MOVES = {
    "build": "build", "builds": "build", "promote": "promote", "promotes": "promote", "destroy": "destroy",
    "destroys": "destroy", "use": "use", "uses": "use", "cast": "use", "casts": "use", "run": "run", "runs": "run",
    "set": "set", "show": "show",
}  # fmt: skip
_MOST_NAME_WORDS = 6
# What players say for a move that is about the whole table.
_TABLE_TALK = {
    "end turn": "next", "end the turn": "next", "end of turn": "next", "next turn": "next", "score": "show",
    "scores": "show", "status": "show",
}  # fmt: skip
_PASSES = r"pass(es)?|(is )?done|builds nothing"
_WHERE_ARE_WE = (
    r"end|run|whos?e? (turn|go)( is it)?( now)?|who ?(is|s) next|what ?(is |s )?(next|now)|(what|which) (turn|phase)"
    r"( is it| are we in)?"
)


def split_words(line: str) -> list[str]:
    """Quotes join words, as in a shell, but only where they pair up. So Liger's Den needs no care."""
    check_size(line)
    found = re.findall(r"""(["“])([^"“”]*)["”](?!\S)|(')([^']*)'(?!\S)|(\S+)""", line)
    said = [double or single or bare for _, double, _, single, bare in found]
    return said[1:] if said[:1] == ["bmref"] else said


def readings(catalogue: Catalogue, table: Table | None, said: list[str], commands: Collection[str]) -> list[Command]:
    """None means that the line is for the search box. Several mean that it could be read in several ways."""
    if said[-1].endswith("?") and said[0].lower() != "ask":
        return []
    talk = " ".join(_before_options(said)).lower()
    options = said[len(_before_options(said)) :]
    if table and talk in _TABLE_TALK:
        return [["table", _TABLE_TALK[talk], *options]]
    if table and talk == "run" and (step := next_step(table)).kind == "run":
        return [["table", "run", table.player(step.seat or 0), *options]]
    line = _Line(catalogue, table)
    found = [*line.as_command(said, commands), *line.as_table_command(said, commands), *line.as_players_move(said)]
    text = " ".join(said)
    if found and len(text) <= MAX_NAME and line.namer.is_name(text):
        return [*found, ["card", text]]
    return found


def is_about_the_turn(table: Table, said: list[str]) -> bool:
    """It is no move, and is best answered by where the turn stands: "ben pass", "whose turn is it"."""
    player = player_first(table.seats, said)
    text = " ".join(words(" ".join(player[1] if player else said)))
    if text == "run" and (player or next_step(table).kind == "run"):
        return False
    return bool(re.fullmatch(f"{_PASSES}|{_WHERE_ARE_WE}", text))


def player_first(seats: Sequence[Seat], said: list[str]) -> tuple[int, list[str]] | None:
    """The seat whose name or first name the words start with, and the words after it."""
    names = [words(seat.name) for seat in seats]
    for size in range(min(len(_before_options(said)), _MOST_NAME_WORDS), 0, -1):
        typed = words(" ".join(said[:size]))
        found = [seat for seat, name in enumerate(names) if name == typed]
        found = found or [seat for seat, name in enumerate(names) if name[:1] == typed]
        if len(found) == 1 and words(said[size - 1]):
            return found[0], said[size:]
    return None


def _before_options(said: list[str]) -> list[str]:
    return list(takewhile(lambda word: not word.startswith("--"), said))


class _Line:
    def __init__(self, catalogue: Catalogue, table: Table | None) -> None:
        self.catalogue, self.seats = catalogue, table.seats if table else ()
        self.waiting = [effect.card.id for effect in (*table.owed, *table.offered)] if table else []
        self.namer = Namer(catalogue, table.game.codes if table else [], {}, self.seats)

    def as_command(self, said: list[str], commands: Collection[str]) -> list[Command]:
        """A group's word that no command follows, as in "can I ...", is only a word."""
        first, rest = said[0].lower(), said[1:]
        if first in commands or first == "help":
            return [[first, *rest]]
        if first == "table" and rest and (move := self.as_table_command(rest, commands)):
            return move
        if rest and f"{first} {rest[0].lower()}" in commands:
            return [[first, rest[0].lower(), *rest[1:]]]
        is_group = any(name.startswith(f"{first} ") for name in commands)
        is_bare = not _before_options(rest) or (first == "table" and player_first(self.seats, rest))
        return [[first, *rest]] if is_group and (is_bare or len(_before_options(rest)) < len(rest)) else []

    def as_table_command(self, said: list[str], commands: Collection[str]) -> list[Command]:
        verb, rest = said[0].lower(), said[1:]
        plain = _before_options(rest)
        if f"table {verb}" not in commands:
            return []
        if verb in PLAYERS_MOVES and (player := player_first(self.seats, rest)):
            return [["table", verb, self.seats[player[0]].name, *player[1]]]
        if verb in PLAYERS_MOVES:  # a mistyped player is still a move, and gets that move's error
            is_move = plain[:1] in [[str(place)] for place in range(1, 7)] or self.names_something(plain[1:])
        elif verb == "new":
            is_move = all(word.lower() in self.set_names() for word in plain)
        else:
            items = verb == "town" and items_among(self.namer, [" ".join(plain)])[0]
            is_move = verb == "town" and bool(items or self.are_heroes(plain) or (plain and plain_hero(plain[0])))
        return [["table", verb, *rest]] if is_move or not plain or len(plain) < len(rest) else []

    def as_players_move(self, said: list[str]) -> list[Command]:
        if not (player := player_first(self.seats, said)):
            return []
        seat, rest = player
        name, plain = self.seats[seat].name, _before_options(rest)
        text, options = " ".join(plain), rest[len(plain) :]
        verb = PLAYERS_MOVES.get(plain[0].lower()) if plain else None
        if verb and not self.names_a_card(text):
            return [self.use(seat, plain[1:]) + options if verb == "use" else ["table", verb, name, *rest[1:]]]
        if not plain:
            verb = "run" if {"--use", "--hero"} & set(options) else "show" if set(options) <= {"--json"} else "set"
            return [["table", verb, name, *options]]
        if counts := count_options(text):
            return [["table", "set", name, *counts, *options]]
        moves = [[*move, *options] for meant in self.spelt_out(seat, plain) for move in self.moves(seat, meant)]
        is_question = len(plain) >= QUESTION_WORDS - 1 and card_and_place(self.catalogue, text)[1] is None
        return moves or ([] if is_question else [["table", "build", name, *rest]])

    def spelt_out(self, seat: int, plain: list[str]) -> list[list[str]]:
        """The Princess without her "The" is short for a Spell too, which may be meant unless she is due to run."""
        name = card_used(self.namer, plain)
        heroes = [card for card in self.cards(name) if card.kind == "hero" and words(card.name)[1:] == words(name)]
        if not heroes or any(hero.card in heroes for hero in self.seats[seat].entrance):
            return [plain]
        cards = by_short_name(self.catalogue, name, ("spell", "room", "miniboss", "item"))
        names = unique(card.name for card in cards if card.set in self.namer.sets)
        return [*([*full.split(), *plain[len(name.split()) :]] for full in names), plain]

    def moves(self, seat: int, plain: list[str]) -> list[Command]:
        """What a player could mean by a card or a Hero. A room that they have may be built again, or used."""
        name, text = self.seats[seat].name, " ".join(plain)
        built, place = card_and_place(self.catalogue, text)
        cards = self.cards(built)
        has = [card.id for card in self.seats[seat].cards()]
        is_hero = self.are_heroes(plain)
        if is_hero and plain_hero(plain[0]):  # "mage 4" is not Magipede on slot 4
            return [["table", "run", name, *plain]]
        moves = []
        if any(card.kind in ("room", "miniboss") for card in cards) or (is_stand_in(built) and not is_hero):
            moves.append(["table", "build", name, *plain])
        if place is None and any(card.kind == "miniboss" and card.id in has for card in cards):
            moves.append(["table", "promote", name, *plain])
        used = self.cards(card_used(self.namer, plain))
        if any(_is_usable(card, card.id in has, card.id in self.waiting or not moves) for card in used):
            use = self.use(seat, plain)
            moves = [*moves, use] if use[2] == name or place is None else [use]  # nobody builds on another's room
        return [*moves, ["table", "run", name, *plain]] if is_hero else moves

    def use(self, user: int, plain: list[str]) -> Command:
        """The command names the dungeon that it acts on, which may be an opponent's: "freeze on ben 2"."""
        name = self.seats[user].name
        lower = [word.lower() for word in plain]
        if "on" in lower[:-1] and "by" not in lower:
            at = lower.index("on")
            before, after = plain[:at], plain[at + 1 :]
            owner = player_first(self.seats, after) or player_first(
                self.seats, [re.sub("['’]?s$", "", after[0]), *after[1:]]
            )
            seat, rest = owner or (self.holder(user, " ".join(after)), after)
            if seat != user:
                is_slot = rest and (rest[0].isdigit() or slots_named(self.catalogue, self.seats[seat], rest[0]))
                is_slot = is_slot or slots_named(self.catalogue, self.seats[seat], " ".join(rest))
                target = ["on", *rest] if is_slot else rest
                return ["table", "use", self.seats[seat].name, *before, *target, "by", name]
        used = self.cards(card_used(self.namer, plain)) if "by" not in lower else []
        paid = [card for card in used if any(ability.is_paid_by_opponents for ability in card.abilities)]
        owners = [seat.name for seat in self.seats if seat.name != name and any(card in seat.cards() for card in paid)]
        if len(owners) == 1:
            return ["table", "use", owners[0], *plain, "by", name]
        # Unless its user is named, a card that is aimed at opponents is taken as used against this dungeon.
        aimed = any(ability.aim == "opponents" for card in used for ability in card.abilities)
        return ["table", "use", name, *plain, *["by", name] * (aimed and lower[-1] != "declined")]

    def holder(self, user: int, room: str) -> int:
        """The one player who has this room, or else the user."""
        holders = [place for place, seat in enumerate(self.seats) if slots_named(self.catalogue, seat, room)]
        return holders[0] if len(holders) == 1 else user

    def cards(self, name: str) -> list[Card]:
        """Those in play that the name could mean; failing that, any."""
        cards = self.namer.known(name) if 0 < len(name) <= MAX_NAME else []
        return [card for card in cards if card.set in self.namer.sets] or cards

    def set_names(self) -> list[str]:
        return [name.lower() for one in self.catalogue.sets.values() for name in one.names]

    def names_a_card(self, text: str) -> bool:
        return self.namer.is_name(card_and_place(self.catalogue, text)[0])

    def names_something(self, plain: list[str]) -> bool:
        return bool(plain) and (self.are_heroes(plain) or self.namer.is_name(card_used(self.namer, plain)))

    def are_heroes(self, plain: list[str]) -> bool:
        namer = Namer(self.catalogue, self.namer.sets, {})
        try:
            heroes = read_heroes(namer, [" ".join(plain)])
        except BadInput:
            return False
        return bool(heroes) and not namer.misses and all(hero.card.set in ("", *namer.sets) for hero in heroes)


def _is_usable(card: Card, is_theirs: bool, is_likely: bool) -> bool:
    """A room or a miniboss that could also be built must be one that is used at will, from where it is."""
    if card.kind in ("room", "miniboss") and not is_likely:
        return any(ability.when == "from-hand" or (is_theirs and ability.declared) for ability in card.abilities)
    return card.kind != "hero"
