"""May a card be built where the question puts it? May a miniboss be promoted?"""

from bmref.core.cards.effects import AddDamage, Bar, ExtraBuild, ForgoBuild, Poach, SetTreasure
from bmref.core.questions.ask.reading.sentence import Sentence
from bmref.core.questions.ask.reading.token import Token, having, may_be_one, sure, without
from bmref.core.questions.ask.ruling.hearing import Hearing, card_of, describes, in_a_line, in_words
from bmref.core.questions.ask.ruling.icons import icons_after, used_on
from bmref.core.questions.ask.ruling.moments import OF_A_MOVE, move_options, windows_asked
from bmref.core.questions.ask.ruling.ruling import Ruling, by_name, ruled
from bmref.core.questions.oracle import can


class Stack:
    """The room that a question names with its miniboss, or the miniboss that it names with its room."""

    def __init__(self, sentence: Sentence, thing: Token, built: Token | None = None) -> None:
        room, guest = (sentence.host_of(thing), thing) if thing.tag == "MINIBOSS" else (thing, None)
        for miniboss in having(sentence.things, "MINIBOSS"):
            if miniboss is not built and sentence.host_of(miniboss) is thing:
                guest = miniboss
        self.things = [each for each in (room, guest) if each]
        self.name = room.card.label if room and room.card else ""
        self.line = in_a_line(room) if room else "room"
        self.in_words = in_words(room) if room else "the room"
        if guest:
            self.line += f" + {in_a_line(guest)}"
            self.in_words += f"{', which' if room else ' that'} hosts {in_words(guest)}"


def building(hearing: Hearing) -> Ruling:
    sentence = hearing.sentence
    marks = ("level", "state", "hosted", "held", "at", "slot")
    sentence.heeds_only((*OF_A_MOVE, "PLACE", "ALONE", "UNDER", "SLOT"), marks)
    sure(sentence.fact("SLOT") == "" or (sentence.fact("SLOT") == "new" and sentence.asks("SLOT")))
    built, under, beside = _who_goes_where(sentence)
    if under and under.tag == "ROOM" and under in sentence.main:  # "built over by" and "with" name what is built
        sure(not having(sentence.before(under)[-1:], "BY", "WITH"))
    sure("level" not in built.marks and "state" not in built.marks)
    sure(built.tag == "MINIBOSS" or not sentence.says("UNDER"))
    below, neighbour = (Stack(sentence, thing, built) if thing else None for thing in (under, beside))
    is_new = any(thing.marks.get("slot") == "new" for thing in sentence.things) or sentence.says("ALONE", "SLOT")
    sure(not (is_new and (below or sentence.fact("PLACE") == "right")))  # a new slot is always the leftmost
    sure(sentence.verb.tag or not sentence.asks("STILL"))  # "can it stay there"
    changer = used_on(sentence, under, built)
    if changer and under and below:
        icons = icons_after(hearing, changer, under, built)
        below.line += f" {icons}"
        below.in_words += f" after {in_words(changer)} {icons}"
    # Where the question leaves the room below open, it is one that suits.
    card = card_of(built)
    stacks = [below.line if below else f"{card.treasure[0]} room" if card.advanced and card.treasure else "room"]
    where = " in a new slot" if is_new else f" on {below.in_words}" if below else ""
    if card.advanced and not (below or is_new):
        where = f" on a {stacks[0]}" if beside else ""
    if beside and neighbour:
        is_apart = _is_apart(sentence, under or built, beside)
        stacks = [neighbour.line, *(["room"] if is_apart else []), *stacks]
        where += f" {'away from' if is_apart else 'next to'} {neighbour.in_words}"
        # Two minibosses may come to lie side by side without being built so.
        sure(sentence.verb.tag or sentence.opener != "CAN" or not built.tag == beside.tag == "MINIBOSS")
        # "The Armory next to the Ramp, does that work?" may be about its bonus.
        if not sentence.verb.tag and any(card.has(AddDamage) for card in having([built, beside], "ROOM")):
            is_barred = built.has(Bar) or beside.has(Bar)
            sure(is_barred or any(word.word in ("legal", "allow", "permit") for word in sentence.tokens))
    if is_new and neighbour:
        sure(len(stacks) == 2)
        stacks = stacks[:1]
    placed = [built, *(thing for stack in (below, neighbour) if stack for thing in stack.things)]
    spells = _spells_in_effect(hearing, built, changer)
    _check_the_rest(sentence, placed, [*spells, changer] if changer else spells)
    sure(not any("held" in thing.marks for thing in [*placed[1:], *spells]))
    given, when = move_options(hearing)
    if not given.keys() & {"phase", "step"} and any(card_of(spell).phases == ("adventure",) for spell in spells):
        given["phase"] = "adventure"  # it is the build that the Spell grants
    sure(given.get("phase") != "build" or all(card_of(spell).phases != ("adventure",) for spell in spells))
    when += "".join(f" after {in_words(spell)}" for spell in spells)
    sure(where or when)
    options = {"dungeon": ", ".join(stacks), "at": "new" if is_new else len(stacks), **given}
    options["spells"] = [in_a_line(spell) for spell in spells]
    verdict = can.can_build(hearing.records, in_a_line(built), **options)
    # A card that "I built" may have been this turn's one build.
    sure(verdict.verdict == "no" or not any(thing.marks.get("state") == "new" for thing in placed))
    hearing.flat_no = verdict.verdict == "no" and is_new and bool(card.advanced)
    reading = f"Can {in_words(built)} be built{where}{when}?"
    names = ["that room" for _ in stacks]
    names[-1] = below.name if below and below.name else "the room below"
    if neighbour:
        names[0] = neighbour.name or "the other room"
    return by_name(ruled(verdict, reading, ["can", "build", in_a_line(built)], options), names)


def _who_goes_where(sentence: Sentence) -> tuple[Token, Token | None, Token | None]:
    """The card that is built, the one that it goes on, and the one that it goes next to."""
    said: dict[str, list[Token]] = {"built": []}
    role = "built"
    for token in sentence.main:
        if token.tag == "PLACE":
            role = "beside"
        elif token.tag in ("ON", "UNDER", "IN") and role == "built" and (token.tag != "IN" or said["built"]):
            role = "under"
        if token.tag != "IN":
            said.setdefault(role, [])
        if token.tag in ("ROOM", "MINIBOSS") and token in sentence.things:
            said.setdefault(role, []).append(token)
    if len(said["built"]) == 2 and said.get("beside") == []:  # "Spike and Robobas side by side"
        said["beside"] = [said["built"].pop(0)]
    if "beside" in said and not any(thing.card or thing.sorts for thing in said.get("under", [])):
        said.pop("under", None)  # "on the room next to Spike"
    roles = {role: _most_telling(things) for role, things in said.items() if things}
    # "It", "him" and "on top" stand for a card of the story; a miniboss and its host are one.
    told = [thing for thing in having(sentence.named, "ROOM", "MINIBOSS") if thing not in sentence.main]
    told = [thing for thing in told if not (having(sentence.verbs_on(thing), "USE") and thing.has(SetTreasure))]
    told = [thing for thing in told if thing.tag == "ROOM" or sentence.host_of(thing) not in told]
    if sentence.says("PLACE") and not sentence.asks("PLACE"):
        _check_the_place_told(sentence, roles.get("under"), "under" in said)
        said = {"built": said["built"], "beside": []}
    if told and "slot" in told[0].marks and "beside" not in said and all("slot" in t.marks for t in roles.values()):
        said["beside"] = []  # each is placed by its slot
    held = [thing for thing in told if "held" in thing.marks]
    if "built" not in roles and len(held) == 1 and len(told) == 2:
        roles["built"] = told.pop(told.index(held[0]))
    for role in said:
        if role not in roles:
            if not told and role == "beside" and sentence.asks("ANOTHER") and "built" in roles:
                told = [Token(f"{roles['built'].tag}=any")]
            sure(len(told) == 1)
            roles[role] = told.pop()
    return roles["built"], roles.get("under"), roles.get("beside")


def _check_the_place_told(sentence: Sentence, under: Token | None, is_on_something: bool) -> None:
    """The story places the room that is built on: "the Grave is next to Spike", "there is a room next to Spike"."""
    clauses = [clause for clause in sentence.story if having(clause, "PLACE")]
    sure(len(clauses) == 1 and is_on_something and not having(clauses[0], "BUILD", "USE", "NOT"))
    before = clauses[0][: clauses[0].index(having(clauses[0], "PLACE")[0])]
    sure(under in clauses[0] if under else not any(token.card for token in before))


def _most_telling(things: list[Token]) -> Token:
    """In "the room that hosts Spike", it is Spike."""
    return next((thing for thing in things if thing.card or thing.sorts or thing.tag == "MINIBOSS"), things[0])


def _is_apart(sentence: Sentence, here: Token, there: Token) -> bool:
    sure(sentence.fact("PLACE") != "between")
    if sentence.says("PLACE"):
        return sentence.fact("PLACE") == "apart"
    slots = [thing.marks.get("slot", "") for thing in (here, there)]
    sure(slots[0].isdigit() and slots[1].isdigit() and slots[0] != slots[1])
    return abs(int(slots[0]) - int(slots[1])) > 1


def _spells_in_effect(hearing: Hearing, built: Token, changer: Token | None) -> list[Token]:
    """The oracle takes each to be the builder's own, so another player's must be one that holds for all."""
    spells = [spell for spell in having(hearing.sentence.named, "SPELL") if spell is not changer]
    for spell in spells:
        is_own = spell.owner in ("", built.owner or "me")
        grants = [verb for verb in spell.effects if isinstance(verb, ExtraBuild)]
        sure(all(grant.kind == card_of(built).kind for grant in grants) or not hearing.sentence.asks("SPELL"))
        sure(not spell.has(Poach, ForgoBuild) and not (spell.has(ExtraBuild) and built.marks.get("slot", "").isdigit()))
        sure(hearing.does(spell, "build") and (is_own or hearing.does(spell, "everybody")))
        sure(not (spell.has(Bar) and having(hearing.sentence.before(spell), "HAVE")))  # it may be only held
    hearing.check_story(spells)
    return spells


def _check_the_rest(sentence: Sentence, placed: list[Token], spells: list[Token]) -> None:
    """The cards lie in one dungeon, and the question's other things only describe them."""
    sure(all(may_be_one(thing.owner, other.owner) for thing in placed for other in placed))
    for clause in sentence.story:  # a card that "got discarded" is no longer there
        sure(not any(verb.value in ("discard", "spend") for verb in having(clause, "USE")))
    for thing in without(sentence.things, "HERO"):
        if thing not in placed and thing not in spells:
            sure(thing.tag == "ROOM" and not thing.card and describes(thing, placed))
            sure(thing in sentence.main or not sentence.verbs_on(thing))  # else it is this turn's build


def promoting(hearing: Hearing) -> Ruling:
    sentence = hearing.sentence
    sentence.heeds_only((*OF_A_MOVE, "GOAL"), ("level", "state", "at"))
    hearing.check_story([])
    minibosses = having(sentence.named, "MINIBOSS")
    sure(len(minibosses) == 1)
    miniboss = minibosses[0]
    if goal := sentence.fact("GOAL"):
        level = {"2": "1", "3": "2"}.get(goal, "")
        sure(level and miniboss.marks.setdefault("level", level) == level)
    players = [
        *(who.value for who in having(sentence.tokens, "WHO")),
        *(m.owner for m in having(sentence.tokens, "MOMENT")),
    ]
    is_on_a_go = sentence.says("GO", "TURN", "ENTER", "MOMENT")  # only the active player promotes
    sure(not is_on_a_go or all(player in ("", "he", "she", sentence.asker or "me") for player in players))
    sure(not sentence.says("USE"))  # to "flip" it may be to reveal it, or to use it
    stack = Stack(sentence, miniboss)
    sure(all(thing in stack.things or "at" in thing.marks for thing in sentence.things))
    sure(miniboss.owner in ("", sentence.asker) and (not sentence.hero or windows_asked(sentence)))
    sure(not any(room.marks.get("state") == "new" for room in having(stack.things, "ROOM")))  # "it" could be either
    given, when = move_options(hearing)
    options = {"dungeon": stack.line, "at": 1, **given}
    reading = f"Can {in_words(miniboss)} be promoted{when}?"
    ruling = ruled(can.can_promote(hearing.records, **options), reading, ["can", "promote"], options)
    return by_name(ruling, [stack.name or "its room"])
