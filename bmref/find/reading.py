"""Reads a question that names its cards as one for the oracle. site/js/ask/reading.js mirrors it."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bmref.find import forms
from bmref.find.forms import Form, Phrase
from bmref.find.typos import within_a_typo
from bmref.model import asking
from bmref.model.asking import Name, Settings
from bmref.model.words import listing, words
from bmref.store.ask_tables import AskTables

MAX_WORDS = 30  # no form is this long
PLAIN_NAME = r"^\w[\w .'!-]*$"  # any other is written as its id, since it could be misread in a dungeon line
MENDED_LENGTH = 6  # a shorter name must be spelt right
TOKEN = r"([A-Z]+)([0-9]+)"


class OracleQuestion(NamedTuple):
    reading: str  # the question as it was understood, in words
    ask: str  # the word after `bmref can`
    card: str  # as the oracle takes it, or empty
    card_id: str  # or the stand-in
    line: str
    at: str
    facts: dict[str, str]  # phase, step, coins, level, players, edition, sets


class Piece(NamedTuple):
    """A card, stand-in or set in the question, with what is said of it: its level and state."""

    name: Name
    marks: dict[str, str]


class InDoubt(Exception):
    """The question cannot be read in just one way."""


def read_for_oracle(text: str, tables: AskTables, settings: Settings) -> OracleQuestion | None:
    said = words(text)
    if len(said) > MAX_WORDS:
        return None
    cards = tables.names(asking.spellings(said).values())
    cards |= _misspelt(said, cards, tables)
    for names, rows in ((cards, forms.FORMS), (tables.lexicon.sets, forms.SET_FORMS)):
        try:
            return _read(said, names, rows, settings)
        except InDoubt:
            continue
    return None


def _misspelt(said: list[str], cards: Mapping[str, Name], tables: AskTables) -> dict[str, Name]:
    """Each run of words that is one typo away from just one name, and has a word that the reference never uses."""
    named = {at for mention in asking.mentions(said, cards) for at in range(mention.start, mention.end)}
    terms = [tables.lexicon.vocabulary.terms([word]) for word in said]
    known = tables.postings(term for each in terms for term in each)
    strange = {at for at, each in enumerate(terms) if any(term not in known for term in each)}
    found = {}
    for (start, end), key in asking.spellings(said).items():
        run = range(start, end)
        if len(key) >= MENDED_LENGTH and key.isalpha() and named.isdisjoint(run) and not strange.isdisjoint(run):
            near = set(tables.names(within_a_typo(key, tables.spellings_from(key[0]))).values())
            if len(near) == 1:
                found[key] = near.pop()
    return found


def _read(said: list[str], names: Mapping[str, Name], rows: Iterable[Form], settings: Settings) -> OracleQuestion:
    text, pieces = _with_tokens(said, names)
    if not pieces:
        raise InDoubt
    facts: dict[str, str] = {}
    conditions = []
    for phrase in _cued(forms.CONDITIONS, text):
        text, found = _replace(text, phrase.pattern, "")
        if found:
            _note(facts, phrase)
            conditions.append(phrase.says)
    text, _ = _replace(text, forms.GAME_TITLE, "")
    text = _with_stand_ins(text, pieces)
    for rewrite in forms.REWRITES:
        text, _ = _replace(text, rewrite.pattern, rewrite.becomes)
    for phrase in _cued(forms.MARKS, text):
        text, tokens = _replace(text, phrase.pattern, None)
        for token in tokens:
            _note(pieces[int(re.sub("[A-Z]", "", token))].marks, phrase)

    ordered = [pieces[int(place)] for _, place in re.findall(TOKEN, text)]
    shape = re.sub(TOKEN, r"\1", text)
    given = {*facts, *(word for piece in ordered for mark in piece.marks.items() for word in mark)}
    if settings.players:
        given.add("usual players")
    for form in rows:
        could_match = all(word in form.pattern for word in shape.split())  # saves compiling most patterns
        if could_match and (not form.needs or given.intersection(form.needs)) and re.fullmatch(form.pattern, shape):
            return _filled(form, ordered, _with_settings(facts, settings), conditions)
    raise InDoubt


def _cued(phrases: Iterable[Phrase], text: str) -> list[Phrase]:
    return [phrase for phrase in phrases if re.search(forms.CUES[phrase.fact], text)]


def _with_tokens(said: list[str], names: Mapping[str, Name]) -> tuple[str, list[Piece]]:
    """The words, with each name replaced by its kind and its place among the pieces."""
    mentions = asking.mentions(said, names)
    tokens = list(said)
    for place, mention in reversed(list(enumerate(mentions))):
        if len(mention.name.ids) > 1:
            raise InDoubt
        tokens[mention.start : mention.end] = [f"{mention.name.kind.upper()}{place}"]
    return " ".join(tokens), [Piece(mention.name, {}) for mention in mentions]


def _with_stand_ins(text: str, pieces: list[Piece]) -> str:
    def token(found: re.Match[str]) -> str:
        kind = "miniboss" if found[0].startswith("mini") else "room"
        label = kind if kind == "miniboss" else f"{found[0].removesuffix('room')} room"
        pieces.append(Piece(Name((), kind, " ".join(label.split())), {}))
        return f"{kind.upper()}{len(pieces) - 1}"

    return re.sub(_whole(forms.STAND_IN), token, text)


def _whole(pattern: str) -> str:
    """The pattern, matching whole words only."""
    return f"(?<![^ ])(?:{pattern})(?![^ ])"


def _replace(text: str, pattern: str, becomes: str | None) -> tuple[str, list[str]]:
    """Replaces each match by `becomes`, or else by its group. Also gives what went in for each."""
    put = []

    def replacement(found: re.Match[str]) -> str:
        put.append(found[1] if becomes is None else becomes)
        return put[-1]

    return " ".join(re.sub(_whole(pattern), replacement, text).split()), put


def _note(facts: dict[str, str], phrase: Phrase) -> None:
    if facts.setdefault(phrase.fact, phrase.value) != phrase.value:
        raise InDoubt


def _with_settings(facts: dict[str, str], settings: Settings) -> dict[str, str]:
    """What the question says wins. The sets of a game of another size are not this game's."""
    players = str(settings.players or "")
    same_game = facts.get("players", players) == players
    known = {
        "players": players,
        "edition": settings.edition or "",
        "sets": ",".join(settings.sets) if same_game else "",
    }
    return {fact: value for fact, value in known.items() if value} | facts


def _filled(form: Form, pieces: list[Piece], facts: dict[str, str], conditions: list[str]) -> OracleQuestion:
    def fill(template: str, texts: list[str]) -> str:
        return template.format(*texts, all=listing(texts))

    moment = facts.keys() & {"phase", "step", "coins"}
    if moment and form.ask in ("include", "combine"):
        raise InDoubt
    if "step" in facts and facts.get("phase", "adventure") != "adventure":
        raise InDoubt
    reading = " ".join([fill(form.says, [_in_words(piece) for piece in pieces]), *conditions]) + "?"
    if form.ask == "combine":
        codes = ",".join(piece.name.ids[0] for piece in pieces)
        return OracleQuestion(reading, form.ask, "", "", "", "", facts | {"sets": codes})

    subject = pieces[int(form.card.strip("{}"))]
    line = fill(form.line, [_in_a_line(piece) for piece in pieces])
    if form.ask == "activate":
        level = subject.marks.get("level", "0")
        if int(level) not in subject.name.usable:
            raise InDoubt
        if "level" in subject.marks:
            facts = facts | {"level": level}
        if "state" in subject.marks:
            line = line or _in_a_line(subject)
    elif form.ask == "promote" and pieces[-1].name.kind == "room" and pieces[-1].marks.get("state") == "new":
        raise InDoubt  # "the turn I built it" could be said of either card
    elif subject.marks and form.ask != "promote":
        raise InDoubt  # a card that is still in the hand has no level or state
    card_id = subject.name.ids[0] if subject.name.ids else subject.name.label
    return OracleQuestion(reading, form.ask, _written(subject.name), card_id, line, form.at, facts)


def _written(name: Name) -> str:
    return name.label if re.match(PLAIN_NAME, name.label, re.ASCII) else name.ids[0]


def _in_a_line(piece: Piece) -> str:
    level, state = piece.marks.get("level"), piece.marks.get("state")
    return _written(piece.name) + (f"@{level}" if level else "") + (f" ({state})" if state else "")


def _in_words(piece: Piece) -> str:
    label = piece.name.label
    if not piece.name.ids:
        label = f"an {label}" if label[0] in "aeo" else f"a {label}"
    level, state = piece.marks.get("level"), piece.marks.get("state")
    return label + (f" at level {level}" if level else "") + (f" ({forms.STATE_WORDS[state]})" if state else "")
