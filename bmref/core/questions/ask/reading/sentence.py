"""A question as its cards, what is said of each, and what is asked."""

from collections.abc import Sequence

from bmref.core.questions.ask.reading.clauses import OUTCOMES, VERBS, Clause, Clauses
from bmref.core.questions.ask.reading.token import KINDS, PRONOUNS, Token, having, may_be_one, sure, without

# Tags that could change an answer. A ruling must name each one that it heeds.
FACTS = (
    "DOUBT", "UNKNOWN", "NOT", "ONLY", "NUMBER", "PLUS", "MINUS", "BEFORE", "UNDER", "EARLIER", "TWICE", "RESPOND",
    "MOMENT", "PLACE", "SLOT", "GOAL", "RANK", "NEW", "STATE", "PLAYERS", "EDITION", "COINS", "PAID", "SPELLS",
    "WOUNDS", "SOULS", "LURED", "ALONE", "LEVEL", "HEALTH", "COIN", "SOUL", "WOUND", "TOWN", "ENTRANCE", "WAIT",
    "SET", "KEEP", "BEGIN", "LIES", "UNLEVELLED", "COVER", "LOSE", "CARRY", "UNAIDED", "WITHIN",
)  # fmt: skip
# Those of them, and the verbs, that a story may hold as mere detail.
_DETAILS = (
    "UNKNOWN", "NUMBER", "ONLY", "PLUS", "MINUS", "COIN", "SOUL", "WOUND", "HEALTH", "DO", "KILL", "DIE", "SURVIVE",
    "LURE", "WIN",
)  # fmt: skip
# Beside one of these, a word that is not understood may be about the game.
_OF_THE_GAME = ("IT", "PASSIVE", "GET", "IF", "TURN", "DAMAGE", "TREASURE", "DUNGEON", "HAND", "ABILITY", "LEVELUP")
# What a player has, and the word for it on a card that counts it.
COUNTED = {"SPELLS": "you hold", "WOUNDS": "Wound", "SOULS": "Soul you have", "LURED": "lured"}
_ALWAYS_HEEDED = ("owner", "own", "sort", "rank", "afar", "lies", "old", "always", "unhurt")
# A tag that stands apart from its card ("I have Spike. He is at level 2"): its mark, and the kinds that it can be of.
_SAID_FROM_AFAR = {
    "RANK": ("level", ["MINIBOSS"]),
    "LIES": ("slot", ["ROOM"]),
    "STATE": ("state", ["ROOM"]),
    "NEW": ("state", ["ROOM", "MINIBOSS"]),
    "UNLEVELLED": ("state", ["BOSS"]),
}
_DONE_TO = ("CANCEL", "STOP", "SAVE", "PROTECT", "TRIGGER", "BOOST", "HURT", "KILL", "DO", "AFFECT")
_BETWEEN_PLAYER_AND_VERB = ("CAN", "DOES", "IS", "HAVE", "STILL", "NOT", "TO", "FINE", "TURNED", "ANOTHER")


class Sentence:
    """`main` is the clause that asks, `story` the others, and `tokens` all of them. A card is one token throughout."""

    def __init__(self, tokens: list[Token]) -> None:
        clauses = Clauses(tokens)
        self.main, self.opener, self.turned = clauses.main, clauses.opener, clauses.turned
        self.asks_if_legal = clauses.asks_if_legal
        told = [clause for clause in clauses.all if clause is self.main or not _is_chatter(clause)]
        self.is_one_clause = len([clause for clause in clauses.all if without(clause, "END", "COMMA")]) == 1
        self.story = [clause for clause in told if clause is not self.main]
        for clause in self.story:
            if having(clause, "SAY"):  # an opinion is no fact
                clause[:] = without(clause, *OUTCOMES, "WORK", "NOT", "ONLY")
        self._seen: list[Token] = []
        for clause in told:
            _mark_owners(clause)
            for at, token in enumerate(clause):
                clause[at] = self._first_mention(token, clause[:at]) if token.tag in KINDS else token
        self._name_what_is_played()
        self.tokens = [token for clause in told for token in clause]
        self.prices = [thing for thing in self._seen if "price" in thing.marks]  # what is discarded to pay
        self.things = [thing for thing in self._seen if "price" not in thing.marks]
        self.named = [thing for thing in self.things if thing.card]
        self.verb = next((found[0] for tag in VERBS if (found := having(self.main, tag))), Token(""))
        if self.verb.is_passive and self.verb.tag in _DONE_TO and not self.asks("PASSIVE"):
            at = self.main.index(self.verb)
            if self.opener == "IS" or (having(self.main[at + 1 : at + 2], "WITH", "BY") and not self.asks("WHO")):
                self.main.insert(at, Token("PASSIVE"))
        # In "he says that I can't", it is I who would do it.
        claimed = self.main[self.main.index(having(self.main, "SAY")[0]) :] if self.asks("SAY") else self.main
        # In "can the Pit kill him" and "can it be used on her", that is the Hero.
        said = without(claimed, "END", "COMMA", "STILL")
        if self.hero and having(said[-1:], "WHO") and having(said[-2:-1], "KILL", "SAVE", "HURT", "ON"):
            claimed = said[:-1]
        self.asker = next((token.value for token in having(claimed, "WHO")), "")
        self.has_loose_ends = False
        self._let_cards_be_described()
        self._mark_from_afar()
        self._mark_what_is_new()

    def _first_mention(self, token: Token, before: Clause) -> Token:
        """The token that first stood for this card, with what is now said of it. All plain Heroes are one."""
        is_a_copy = having(before[-1:], "ANOTHER")
        for thing in self._seen:
            if token.tag == thing.tag == "HERO":
                is_same = not (token.card and thing.card) or token.value == thing.value
            else:
                is_same = bool(token.card) and token.value == thing.value and not is_a_copy
                is_same = is_same and not (thing in before and (token.tag == "SPELL" or having(before, "BUILD")))
            is_same = is_same and not ("own" in token.marks and thing.owner not in ("", token.owner))
            if is_same and token.owner in PRONOUNS and thing.owner and (thing not in before or thing.tag == "HERO"):
                token.marks["owner"] = thing.owner if may_be_one(thing.owner, token.owner) else token.owner
            if is_same and all(thing.marks.get(mark, value) == value for mark, value in token.marks.items()):
                thing.marks.update(token.marks)
                if token.card:
                    thing.card, thing.value = token.card, token.value
                return thing
        self._seen.append(token)
        return token

    def _name_what_is_played(self) -> None:
        """In "can I drop it on the Altar", it is the one other card that is named."""
        told = [thing for thing in self._seen if thing.card and thing not in self.main]
        said = without(self.main, "FINE", "TURNED", "STILL")
        for at, verb in enumerate(said[:-2]):
            is_placed = (verb.value == "play" or verb.tag == "IS") and said[at + 2].tag in ("ON", "PLACE")
            if is_placed and said[at + 1].tag == "IT" and len(told) == 1 and having(told, "ROOM", "MINIBOSS"):
                self.main[self.main.index(said[at + 1])] = told[0]

    def _let_cards_be_described(self) -> None:
        """A figure that is printed on the card adds nothing: "Assassin gives +3 Health", "the Altar does 1"."""
        for clause in [self.main, *self.story]:
            said = without(clause, "WHO", "FOR", "ONLY", "BOOST", "DEAL", "DOES", "HURT", "GIVE", "WITH")
            for at, figure in enumerate(said[1:], 1):
                card, noun = said[at - 1].card, having(said[at + 1 : at + 2], "HEALTH", "DAMAGE")
                if not card or figure.tag not in ("PLUS", "NUMBER") or having(clause, "GET"):
                    continue
                is_its_bonus = f"+{figure.value} {'health' if having(noun, 'HEALTH') else ''}" in card.summary.lower()
                is_its_damage = card.kind == "room" and str(card.damage) == figure.value and not having(noun, "HEALTH")
                if figure.tag == "PLUS" and is_its_bonus and (clause is not self.main or self.verb.tag != "BOOST"):
                    for token in [figure, *having(noun, "HEALTH")]:
                        token.tag = ""
                elif figure.tag == "NUMBER" and is_its_damage and clause is not self.main:
                    for token in [figure, *having(clause, "DEAL", "HURT", "ONLY")]:
                        token.tag = ""

    def _mark_from_afar(self) -> None:
        for token in having(self.tokens, *_SAID_FROM_AFAR):
            mark, kinds = _SAID_FROM_AFAR[token.tag]
            cards, value = having(self.named, *kinds), token.value or "new"
            if len(cards) == 1 and cards[0].marks.setdefault(mark, value) == value:
                token.tag = ""
        for dungeon in having(self.tokens, "DUNGEON"):
            if dungeon.owner and self.hero:
                self.hero.marks.setdefault("owner", dungeon.owner)

    def _mark_what_is_new(self) -> None:
        """A card that the story says was built is this turn's, unless that was in an earlier one."""
        for clause in self.story:
            if having(clause, "EARLIER"):
                for boss in having(self.named, "BOSS") if having(clause, "LEVELLED") else []:
                    boss.marks["old"] = "yes"
                _let_bygones_be(clause)
        for thing in having(self.named, "ROOM", "MINIBOSS"):
            builds = [verb for verb in self.verbs_on(thing) if verb.tag == "BUILD" or verb.value == "play"]
            is_a_run = self.verb.tag in ("KILL", "DIE", "SURVIVE", "HURT")  # "does building the Pit kill it"
            if any(is_a_run or verb not in self.main for verb in builds) and not thing.is_played_from_hand:
                thing.marks.setdefault("state", "new")
        if having(self.main, "EARLIER") and having(self.main, "CLAIM"):
            having(self.main, "EARLIER")[0].tag = ""

    @property
    def hero(self) -> Token | None:
        return next(iter(having(self.things, "HERO")), None)

    @property
    def has_a_loose_player(self) -> bool:
        """The story tells of another player, and not of what is theirs. A card with no owner may be."""
        owners = [thing.owner for thing in self.things]
        told = [who for clause in self.story if not having(clause, "SAY") for who in having(clause, "WHO")]
        no_others = ("me", *PRONOUNS) if self.hero else ("me", "they")  # a pronoun may be the Hero, or the two cards
        players = [who.value for who in told if who.value not in no_others]
        return any(not any(owner and may_be_one(player, owner) for owner in owners) for player in players)

    def says(self, *tags: str) -> bool:
        return bool(having(self.tokens, *tags))

    def asks(self, *tags: str) -> bool:
        return bool(having(self.main, *tags))

    def fact(self, tag: str) -> str:
        """Its value, or nothing. It may be said twice, but not in two ways."""
        values = list(dict.fromkeys(token.value for token in having(self.tokens, tag)))
        sure(len(values) <= 1)
        return "".join(values)

    def pass_over(self, token: Token) -> None:
        """A detail of the story that is not heeded. It leaves room only for a no that no detail could change."""
        sure(token.tag in _DETAILS and token not in self.main)
        self.has_loose_ends = True

    def heeds_only(self, facts: Sequence[str], marks: Sequence[str]) -> None:
        for token in having(self.tokens, *FACTS):
            if token.tag not in facts:
                self.pass_over(token)
        sure(all(mark in marks or mark in _ALWAYS_HEEDED for thing in self.things for mark in thing.marks))

    def linked(self, thing: Token, *links: str) -> list[Token]:
        """What follows it by one of these words: for "Spike on my Dark Altar" and ON, the Altar."""
        said = without(self.tokens, "WHO", "IS", "ANOTHER", "ABILITY", "STILL", "GO", "FINE", "LEVELLED")
        said = [token for token in without(said, "PASSIVE", "USE", "BUILD") if token.value != "aim"]
        triples = [said[at : at + 3] for at, token in enumerate(said[:-2]) if token is thing]
        return [other for _, link, other in triples if link.tag in links and other.tag in (*KINDS, "IT")]

    def before(self, thing: Token) -> list[Token]:
        """What comes just before each mention of it, leaving out whose it is."""
        said = without(self.tokens, "WHO", "ANOTHER", "LEVELLED")
        return [said[at] for at, token in enumerate(said[1:]) if token is thing]

    def after(self, token: Token) -> list[Token]:
        """What comes just after each mention of it."""
        return [self.tokens[at + 1] for at, each in enumerate(self.tokens[:-1]) if each is token]

    def names_ability(self, thing: Token) -> bool:
        """ "The Ramp's ability", or "Spike's level 2" as against "a level 2 Spike"."""
        is_a_power = "level" in thing.marks and "rank" not in thing.marks
        return is_a_power or any(thing in self.before(word) for word in having(self.tokens, "ABILITY"))

    def verbs_on(self, thing: Token) -> list[Token]:
        """The verbs whose object it is: for "I cast my Freeze", the casting."""
        return having(self.before(thing), *VERBS)

    @property
    def stacks_rooms(self) -> bool:
        """Whether it tells of a room that lies on another, or is built on one."""
        said = without(self.tokens, "WHO")
        for at, token in enumerate(said[:-1]):
            is_aimless = said[at - 1].tag == "ROOM" and bool(said[at - 1].card) and not said[at - 1].is_aimed
            is_on_top = token.tag == "ON" and (token.value == "top" or said[at - 1].tag in ("BUILD", "IS"))
            is_on_top = is_on_top or (token.tag == "ON" and token.word == "on" and is_aimless)
            is_no_room = having(having(said[:at], *KINDS)[-1:], "MINIBOSS", "SPELL", "ITEM", "HERO")
            if is_on_top and said[at + 1].tag in ("ROOM", "IT") and not is_no_room:
                return True
        return False

    def is_used(self, thing: Token) -> bool:
        """Whether the question says that its ability is used: "I pop my Pit", or just "I feed it a room"."""
        uses = [verb for verb in having(self.tokens, "USE") if verb.value != "play"]
        if any(ability.pays.destroy for ability in thing.abilities):
            uses += [verb for verb in having(self.tokens, "DO") if verb.value == "destroy"]
        if any(verb in uses for verb in self.verbs_on(thing)):
            return thing.is_declared
        named = [verb for card in self.named for verb in self.verbs_on(card)]
        if not thing.is_declared or all(verb in named for verb in uses):
            return False
        sure(all(card is thing or not card.is_declared or self.verbs_on(card) for card in self.named))
        return True

    def has_been_built(self, room: Token) -> bool:
        """Whether the question tells that it lies in a dungeon."""
        is_told = any(room in clause and having(clause, "BUILD") and not having(clause, "SAY") for clause in self.story)
        return is_told or any(mark in room.marks for mark in ("lies", "old", "slot", "state"))

    def host_of(self, miniboss: Token) -> Token | None:
        """The room of "Spike on Dark Altar", or of "Dark Altar with Spike"."""
        rooms = having(self.linked(miniboss, "ON", "IN", "UNDER"), "ROOM")
        rooms += [room for room in having(self.things, "ROOM") if miniboss in self.linked(room, "WITH", "HAVE")]
        return next(iter(rooms), None)


def _let_bygones_be(clause: Clause) -> None:
    """A card that was built or won in an earlier turn is simply there. Anything else done then may have worn off."""
    plays = [verb for verb in having(clause, "USE") if verb.value == "play"]
    is_placed = plays or having(clause, "BUILD", "CLAIM", "HAVE", "LEVELLED")
    if is_placed and having(clause, "SPELL", "USE", "DO") == plays:
        for token in having(clause, "EARLIER", "BUILD", "USE"):
            token.tag, token.value = "HAVE", ""
        for token in having(clause, *KINDS):
            token.marks["old"] = "yes"
            if token.marks.get("state") == "new":
                del token.marks["state"]


def _is_chatter(clause: Clause) -> bool:
    """It tells of no card and no move: "that seems unfair", "my wife says no"."""
    if having(clause[:1], "AFTER", "WHILE"):
        return False
    if any(dungeon.owner for dungeon in having(clause, "DUNGEON")):
        return False
    idle = [] if having(clause, "HAND", "LEVELUP", "LEVELLED", "DUNGEON") else ["NOT"]
    if having(clause, "SAY"):
        idle += ["UNKNOWN", "NUMBER", "ONLY", "DOUBT"]
    elif not having(clause, *_OF_THE_GAME):
        idle += ["UNKNOWN"]
    return all(token.tag in idle for token in having(clause, *KINDS, *VERBS, *FACTS))


def _mark_owners(clause: Clause) -> None:
    """A card is the player's who is said to have it, to play it, or to do something with it."""
    doer = ""
    for at, token in enumerate(clause):
        before = without(clause[:at], *_BETWEEN_PLAYER_AND_VERB)
        if token.tag in (*VERBS, "HAVE", "GET", "CLAIM") and having(before[-1:], "WHO"):
            doer = before[-1].value
            played = having(without(before[:-1], "IT")[-1:], *KINDS)
            if played and token.tag in ("USE", "BUILD") and not having(clause[at:], *KINDS):
                played[0].marks.setdefault("owner", doer)  # "the Spell that she casts"
        last = without(clause[:at], "ANOTHER", "LEVELLED")[-1:]
        if token.tag in (*COUNTED, "COINS"):
            token.marks["owner"] = "".join(who.value for who in having(clause[:at], "WHO")[-1:])
        elif token.tag == "BOSS" and [each.tag for each in clause[:at][-2:]] == ["WHO", "IS"]:  # "I am Killa"
            token.marks.setdefault("owner", clause[at - 2].value)
        elif token.tag in KINDS and having(last, "WHO"):
            token.marks.setdefault("owner", last[0].value)
        elif (
            token.tag in KINDS
            and token.tag != "HERO"
            and doer
            and having(last, "USE", "BUILD", "PROMOTE", "HAVE", "WITH", "CLAIM")
        ):
            token.marks.setdefault("owner", doer)
