"""Seeded questions and games for both engines, with the Python's answers as plain data.

A story is a table and some steps on it. engine_stories.js tells the same stories to the page's engine.
"""

import tomllib
from contextlib import ExitStack
from functools import partial, singledispatch
from itertools import cycle, islice
from random import Random
from typing import get_args
from unittest.mock import patch

from msgspec.structs import asdict, replace

from bmref.checks.windows import WINDOWS
from bmref.engine.bait import bait
from bmref.engine.build import can_build
from bmref.engine.events import xp_order
from bmref.engine.implied import seated
from bmref.engine.include import can_include
from bmref.engine.moves import apply, check
from bmref.engine.promote import can_promote
from bmref.engine.settings import completed
from bmref.engine.standing import standing
from bmref.engine.use import can_use, can_use_level_three
from bmref.engine.winner import winner
from bmref.errors import BadInput
from bmref.model import Value
from bmref.model.ability import Ability
from bmref.model.card import Card
from bmref.model.effects import TREASURES, Effect
from bmref.model.game import Game, HouseRuling, Turn
from bmref.model.moves import Build, DestroyRoom, Hero, NextTurn, Promote, Run, Use
from bmref.model.seat import Boss, DamageMark, Miniboss, Room, Seat, Stack
from bmref.model.stand_in import boss_by_xp, plain_hero, stand_in
from bmref.model.table import Table
from tests.support import ROOT, of_kind, random_dungeon, run

VERBS = {verb.__struct_config__.tag: verb for verb in get_args(Effect)}
MOVES = {Build: "build", Promote: "promote", DestroyRoom: "destroy", Use: "use", Run: "run", NextTurn: "next-turn"}
CALLS = {
    "check": check,
    "apply": lambda table, move: dict(zip(("table", "then"), apply(table, move), strict=True)),
    "seated": lambda table, seat, index: {"table": seated(table, seat, index)},
    "canBuild": can_build,
    "canPromote": can_promote,
    "canUse": can_use,
    "canUseLevelThree": can_use_level_three,
    "canInclude": lambda table, card: can_include(card, table.game),
    "bait": bait,
    "winner": winner,
    "standing": standing,
    "xpOrder": xp_order,
}


@singledispatch
def plain(value):
    return value


@plain.register(tuple | list)
def _(items):
    return [plain(item) for item in items]


@plain.register(dict)
def _(fields):
    return {key: plain(value) for key, value in fields.items()}


@plain.register(Value)
def _(value):
    return plain(asdict(value)) | ({"move": MOVES[type(value)]} if type(value) in MOVES else {})


@plain.register(Card)
def _(card):
    """By its id, or by the words that stand for it."""
    return f"#{card.id}" if card.id else f"#{'epic ' * bool(card.epic)}{card.health or card.name}|{card.kind}"


@plain.register(Ability)
def _(ability):
    return [ability.sentence, ability.level, ability.given, [effect.provided is None for effect in ability.does]]


@plain.register(Game)
def _(game):
    house = {dispute: agreed.ruling for dispute, agreed in game.house.items()}
    return {"players": game.players, "sets": game.codes, "edition": game.edition, "house": house}


class Story:
    def __init__(self, game, seats, turn, kept):
        named = [card for seat in seats for card in seat.cards()]
        self.table = Table(completed(game, named), turn=turn, kept=kept)
        for seat in seats:
            self.table = seated(self.table, seat)
        settings = {key: value for key, value in plain(game).items() if key not in game.guessed}
        self.told = plain({"settings": settings, "seats": seats, "turn": turn, "kept": kept, "steps": []})
        self.answers = []

    def ask(self, call, *given):
        """An answer with a table moves the story on."""
        try:
            answer = CALLS[call](self.table, *given)
        except BadInput as error:
            answer = {"error": str(error)}
        self.told["steps"].append([call, *plain(given)])
        self.answers.append(plain(answer))
        self.table = (answer.get("table") if isinstance(answer, dict) else getattr(answer, "table", None)) or self.table
        return answer


class Dealer:
    """Deals tables and moves at random, with enough sense that most of them are allowed."""

    def __init__(self, content, seed):
        self.content, self.random = content, Random(seed)
        self.cards = list(content.cards.values())
        self.kinds = {kind: of_kind(self.cards, kind) for kind in {card.kind for card in self.cards}}
        self.by_verb = {
            tag: [card for card in self.cards if any(ability.has(verb) for ability in card.abilities)]
            for tag, verb in VERBS.items()
        }

    def chance(self, share):
        return self.random.random() < share

    def pick(self, *options):
        return self.random.choice(options)

    def card(self, *kinds):
        return self.pick(*self.kinds[self.pick(*kinds)])

    def game(self, seats):
        content, catalogue = self.content, list(self.content.sets.values())
        players = self.pick(None, max(seats, 2), max(seats, self.random.randint(2, 6)))
        sets = self.pick([], catalogue, catalogue, catalogue, [one for one in catalogue if self.chance(0.7)])
        edition = self.pick(None, "classic", "classic", "2023")
        house = {
            id: HouseRuling(dispute.house_question, self.pick("yes", "no"))
            for id, dispute in (content.disputes.items() if self.chance(0.4) else ())
            if dispute.house_question and self.chance(0.8)
        }
        given = {"players": players, "sets": sets, "edition": edition}
        guessed = tuple(setting for setting in given if not given[setting])
        return Game(tuple(sets), players, edition or "classic", content.sets, [], house, guessed)

    def seat(self, face_down):
        seat = random_dungeon(self.random, self.cards, marks=self.chance(0.6), face_down=face_down)
        stacks = list(seat.stacks)
        if face_down and stacks and self.chance(0.05):
            stacks[0] = replace(stacks[0], miniboss=Miniboss(self.card("miniboss"), face_down=True))
        boss = Boss(self.pick(boss_by_xp("300"), stand_in("boss"))) if self.chance(0.1) else seat.boss
        return replace(seat, stacks=tuple(stacks), boss=boss, built=self.chance(0.25), promoted=self.chance(0.1))

    def showing(self, seat, card):
        """The seat with this card in its dungeon, if it is one that lies there."""
        if card.kind == "boss":
            return replace(seat, boss=Boss(card, leveled=self.chance(0.9)))
        if card.kind not in ("room", "miniboss"):
            return seat
        stacks = list(seat.stacks) or [Stack(1, (Room(self.card("room")),))]
        place = self.random.randrange(len(stacks))
        rooms, miniboss, new = stacks[place].rooms, None, self.chance(0.2)
        if card.kind == "room":
            rooms = (Room(card), *rooms[1:])
        else:
            miniboss = Miniboss(card, level=self.pick(1, 2, 3, 3))
        stacks[place] = Stack(
            place + 1, rooms, miniboss, new=new, deactivated=self.chance(0.05),
            counters=self.pick(None, None, None, 0, 2), damage=DamageMark(2, True) if self.chance(0.1) else None,
        )  # fmt: skip
        return replace(seat, stacks=tuple(stacks))

    def slot(self, seat, share=1.0):
        return self.pick(*seat.slots) if seat.stacks and self.chance(share) else None

    def use(self, table, index, card=None):
        """One in four has words that its card may have no use for."""
        seat = table.seats[index]
        own = [self.content.cards[card.id] for card in seat.face_up() if card.abilities]
        card = card or (self.pick(*own) if own and self.chance(0.5) else self.card("spell", "spell", "item"))
        wild = 0.25 if self.chance(0.25) else 0
        ability = self.pick(*card.abilities) if card.abilities else Ability("cast", "")
        many = ability.target.many if ability.target and self.chance(0.6) else int(self.chance(wild))
        return Use(
            card, index, level=ability.level if self.chance(0.7) else None,
            on=tuple(self.random.sample(seat.slots, min(many, len(seat.stacks)))),
            origin=self.slot(seat, wild), moment=self.slot(seat, 0.1 + wild),
            destroying=self.slot(seat, 0.5 if ability.pays.destroy and wild else wild),
            number=self.pick(None, 1, 3, 7) if ability.number or self.chance(wild) else None,
            treasure=self.pick(*TREASURES) if self.chance(wild) else None,
            option=self.pick(1, 2, 3) if self.chance(0.7 if ability.choice else 0.05 + wild) else None,
            by_opponent=self.chance(wild), user=self.pick(*range(len(table.seats))) if self.chance(wild) else None,
        )  # fmt: skip

    def hero(self, card=None):
        health = self.pick("1", "3", "4", "6", "8", "10", "13", "epic 9")
        body = card if card and card.kind == "hero" else self.card("hero") if self.chance(0.5) else plain_hero(health)
        return Hero(body, card if card and card.kind == "item" else self.card("item") if self.chance(0.15) else None)

    def run(self, table, index, card=None):
        heroes = [self.hero(card), *(self.hero() for _ in range(self.pick(0, 0, 0, 1, 2)))]
        uses = [self.use(table, index) for _ in range(self.pick(0, 0, 0, 0, 1, 2))]
        if card and any(a.declared or a.optional or a.number for a in card.abilities) and self.chance(0.7):
            uses.append(self.use(table, index, card))
        if card in self.by_verb["cancel"]:
            uses.insert(0, Use(self.card("spell"), index, by_opponent=self.chance(0.5)))
        if uses and self.chance(0.08):
            uses.append(Use(self.pick(*self.by_verb["cancel"]), index))
        if uses and self.chance(0.2):
            uses[0] = replace(uses[0], hero=len(heroes))
        return Run(() if self.chance(0.05) and not uses else tuple(heroes), tuple(uses), index)

    def town(self, card=None):
        heroes = [self.card("hero") if self.chance(0.5) else plain_hero(self.pick(*TREASURES)) for _ in range(2)]
        if self.chance(0.2):
            heroes[1] = self.pick(*(hero for hero in self.kinds["hero"] if hero.hero_type == "hybrid"))
        return [card if card and card.kind == "hero" else heroes[0], *heroes[1:] * self.random.randint(0, 4)]

    def build(self, table, index, card=None):
        card = card if card and self.chance(0.25) else self.card("room", "miniboss")
        card = stand_in(self.pick("advanced room", "mage room", "miniboss")) if self.chance(0.15) else card
        return Build(card, self.slot(table.seats[index], 0.7) or "new", index)

    def turn(self, card=None):
        window = self.pick(*WINDOWS, *(window for window in WINDOWS if window.open))
        moment = (window.phase, self.pick(window.step, window.step, None)) if self.chance(0.3) else (None, None)
        spells = [self.card("spell") for _ in range(self.pick(0, 0, 0, 0, 1, 2))]
        return Turn(*moment, (*spells, card) if card and card.kind == "spell" and self.chance(0.2) else tuple(spells))

    def question(self, card):
        """About this card, or about a dungeon that has it."""
        topics = [topic for ability in card.abilities for topic in ability.affects]
        kinds = {
            "damage": ("run",), "bait": ("bait",), "score": ("winner",), "build": ("canBuild", "build"),
            "promote": ("canPromote", "promote", "build"), "timing": ("canUse", "run"), "coins": ("use", "run"),
        }  # fmt: skip
        others = ("run", "run", "run", "use", "destroy", "next-turn", "canUseLevelThree", "canInclude", "standing")
        fitting = kinds[self.pick(*topics)] if topics and self.chance(0.6) else (*others, *sum(kinds.values(), ()))
        kind = self.pick(*fitting)
        many = self.random.randint(2, 6) if kind in ("bait", "winner", "next-turn") else self.pick(1, 1, 1, 2, 3)
        seats = [self.seat(face_down=kind not in ("run", "bait")) for _ in range(many)]
        seats[0] = self.showing(seats[0], card)
        if kind == "bait" and self.chance(0.4):
            seats[1] = replace(seats[0], boss=self.pick(seats[0].boss, seats[1].boss))  # a tie
        if kind in ("winner", "next-turn"):
            souls = self.pick((None, 3, 9), (3, 9, 10, 10, 11))
            seats = [replace(s, souls=self.pick(*souls), wounds=self.pick(None, 0, 0, 4, 5)) for s in seats]
        if "promote" in topics and kind != "build" and self.chance(0.8):
            seats[0] = replace(self.showing(seats[0], self.card("miniboss")), coins=self.pick(0, 0, 2))
        if kind == "bait" and card.kind == "hero":
            seats = [replace(s, souls=self.pick(1, 2), wounds=self.pick(1, 2)) for s in seats]
        if kind == "run" and card.kind == "hero" and self.chance(0.6):
            seats[0] = self.showing(seats[0], self.pick(*self.by_verb["ignore-text"], *self.by_verb["move-hero"]))
        if kind.startswith("can") and self.chance(0.15):
            seats[0] = Seat(described=False)
        story = Story(self.game(many), seats, self.turn(card), kept=self.chance(0.3))
        if card.abilities and seats[0].described and self.chance(0.5 if "build" in topics else 0.1):
            self._bring_in(story, card)
        story.ask(*self._asked(kind, story.table, card))
        return story

    def _bring_in(self, story, card):
        """Builds a room and uses the card, allowed or not, so that the question meets what they leave in force."""
        room = card if card.kind == "room" else self.card("room")
        story.ask("check", Build(room, self.slot(story.table.seats[0]) or "new"), True)
        story.ask("check", self.use(story.table, 0, card), True)

    def _asked(self, kind, table, card):
        seat, anyway = table.seats[0], self.chance(0.2)
        usable = card.kind == "spell" or any(ability.declared for ability in card.abilities)
        uses = [self.use(table, 0, card)] if usable and self.chance(0.7) else []
        match kind:
            case "canBuild":
                return kind, 0, self.build(table, 0, card).card, self.slot(seat, 0.3)
            case "canPromote" | "canUseLevelThree":
                return kind, 0, self.slot(seat, 0.3)
            case "canUse":
                return kind, self.use(table, 0, card), (card.kind == "spell") != self.chance(0.05)
            case "canInclude":
                return kind, self.pick(card, self.card("hero", "item"))
            case "standing":
                return kind, 0
            case "bait":
                return kind, self.town(card), uses
            case "winner":
                return kind, uses, self.chance(0.4)
            case "build" if seat.stacks and any("promote" in ability.affects for ability in card.abilities):
                return "check", Build(self.card("miniboss"), self.slot(seat)), True
            case "run" if usable and card.kind != "spell" and self.chance(0.4):
                # A Hero that only just survives, whom the card might kill.
                health = (check(table, Run()).dealt or 0) + 1
                return "check", Run((Hero(plain_hero(str(health))),)), False
        return "check", self.move(kind, table, 0, card), anyway

    def move(self, kind, table, index, card=None):
        seat = table.seats[index]
        held = [stack.slot for stack in seat.stacks if stack.miniboss]
        if kind == "promote" and seat.stacks:
            return Promote(self.pick(*held or seat.slots), index)
        if kind == "destroy" and seat.stacks:
            return DestroyRoom(self.slot(seat), index)
        if kind == "next-turn":
            return NextTurn(self.chance(0.1))
        return {"use": self.use, "run": self.run}.get(kind, self.build)(table, index, card)

    def whole_game(self, turns):
        """From the first rooms, until somebody wins or the turns are over."""
        names = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"][: self.pick(2, 2, 2, 3, 3, 4, 5, 6)]
        seats = [
            Seat(
                tuple(Stack(slot, (Room(self.card("room")),)) for slot in range(1, self.random.randint(1, 5))),
                Boss(self.card("boss")), name,
                souls=self.random.randint(3, 9), wounds=self.random.randint(0, 3), coins=3,
            )
            for name in names
        ]  # fmt: skip
        story = Story(self.game(len(seats)), seats, Turn(), kept=True)
        for _ in range(turns):
            playing = story.ask("xpOrder")
            for index in playing[:3]:
                self._build_phase(story, index)
            story.ask("bait", self.town(), [])
            for index in self.random.sample(playing, 2):
                story.ask("check", self.run(story.table, index), self.chance(0.2))
            if story.ask("check", NextTurn(), False).over or len(xp_order(story.table)) < 2:
                break
        return story

    def _build_phase(self, story, index):
        for kind in ("build", self.pick("build", "promote", "use", "use", "destroy", "look", "correct")):
            seat = story.table.seats[index]
            if kind == "look":
                story.ask("standing", index)
            elif kind == "correct":
                story.ask("seated", self.showing(seat, self.card("room", "miniboss")), index)
            elif self.chance(0.3):
                story.ask("apply", self.move(kind, story.table, index))
            else:
                story.ask("check", self.move(kind, story.table, index), False)


def questions(content, many):
    """One about each card, and then as many about each verb as about any other."""
    dealer = Dealer(content, seed=13)
    holders = islice(cycle(filter(None, dealer.by_verb.values())), many - len(dealer.cards))
    return [dealer.question(card) for card in (*dealer.cards, *(dealer.pick(*cards) for cards in holders))]


def games(content, many):
    dealer = Dealer(content, seed=14)
    return [dealer.whole_game(turns=2) for _ in range(many)]


def cases():
    """What the commands of tests/cases ask of the engine. They reach corners that chance seldom does."""
    calls = {
        "engine.build.can_build": "canBuild", "engine.promote.can_promote": "canPromote",
        "engine.use.can_use": "canUse", "engine.use.can_use_level_three": "canUseLevelThree",
        "api.resolve.bait": "bait", "api.resolve.winner": "winner",
        **{f"api.resolve.{move}": "check" for move in ("build", "promote", "destroy", "adventure")},
    }  # fmt: skip
    files = sorted((ROOT / "tests" / "cases").glob("*.toml"))
    every = [case for path in files for case in tomllib.loads(path.read_text("utf-8"))["case"]]
    steps = []

    def overhear(call, table, *given, **named):
        steps.append((table, call, *given, *named.values()))
        raise BadInput("The command need go no further.")

    with ExitStack() as patches:
        for function, call in calls.items():
            patches.enter_context(patch(f"bmref.{function}", partial(overhear, call)))
        for case in every:
            if case["run"].startswith(("can ", "resolve ")) and not case.keys() & {"given", "files"}:
                run(case["run"])
    stories = []
    for table, *step in steps:
        game = replace(table.game, guessed=() if table.game.players else ("players",))
        stories.append(Story(game, table.seats, table.turn, table.kept))
        stories[-1].ask(*step)
    return stories
