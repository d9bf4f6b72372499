"""Reads a query into a tree. Nothing here knows what a field means."""

import re
from collections.abc import Collection
from typing import Literal, Protocol

from msgspec.structs import replace

from bmref.core import Value
from bmref.core.cards.card import MAX_NAME_WORDS
from bmref.core.errors import BadInput
from bmref.core.questions.messages import message
from bmref.core.words import name_key, words

MAX_LENGTH = 1000
MAX_DEPTH = 20
# What a phone or a word processor puts in place of a typed character.
TYPOGRAPHY = {**dict.fromkeys("“”„«»", '"'), **dict.fromkeys("‘’", "'"), **dict.fromkeys("–—−", "-")}
MARKS = {
    "(": "(", ")": ")", "or": "or", "|": "or", "||": "or", "and": "and", "&": "and", "&&": "and",
    "not": "not", "-": "not", "!": "not",
}  # fmt: skip
OPERATORS = {"=": ":", "==": ":", "=>": ">=", "≥": ">=", "=<": "<=", "≤": "<=", "<>": "!=", "≠": "!="}
SHORT_FIELDS = {"o": "text", "oracle": "text", "s": "set", "e": "set", "dmg": "damage", "hp": "health"}

_FIELD = "[A-Za-z][A-Za-z_-]*"
_COMPARISON = "[<>!=]=|=[<>]|<>|[<>=≥≤≠]"
TOKEN = (
    # A minus sign negates only at the start of a term, and not before a number.
    r"(?P<mark>[()]|&&?|\|\|?|!(?!=)|-(?![\s,)0-9]|$))"
    # Spaces may stand round the operator, unless what follows them is the next field.
    rf"|(?:(?P<field>{_FIELD})\s*(?:(?::\s*)?(?P<comparison>{_COMPARISON})|:)(?:\s+(?!\s|-?{_FIELD}[:<>=]))?)?"
    r"""(?P<value>"(?P<quoted>[^"]*)(?P<closed>"?)|'(?P<single>[^"]*?)'(?![^\s,)])|[^\s,()"&]*)"""
)
# Signs of a regular expression or a wildcard. A * or ? at the end of a word changes nothing.
PATTERN = r"[/|\\^$\[\]{}]|\.[*+]|[*?][^*?!]|^\*"
# What is left in a bare word when a comparison or a colon has no field before it.
FIELDLESS = rf"{_COMPARISON}|:.|^[0-9]+(\+|\.\.[0-9]+)$"
NEGATED_VALUE = "^(!|-[^0-9])"


class Term(Value, frozen=True):
    """A bare word, a phrase, or field:value. The numbers are its place in the query."""

    value: str
    start: int
    end: int
    value_start: int
    field: str = ""
    operator: str = ":"
    quoted: bool = False


class Not(Value, frozen=True):
    part: "Node"


class Group(Value, frozen=True):
    joiner: Literal["and", "or"]
    parts: tuple["Node", ...]


class _Mark(Value, frozen=True):
    value: str  # one of the values of MARKS
    start: int
    end: int


Node = Term | Not | Group
_Token = Term | _Mark


class Vocabulary(Protocol):
    def card_keys(self, keys: Collection[str]) -> Collection[str]:
        """Those of the keys that are a card's name or number."""

    def takes(self, field: str, value: str) -> bool:
        """It is one of the field's listed values. With no field, it is a plain word for a sort of card."""


class QueryError(BadInput):
    """Points at the spot."""

    def __init__(self, query: str, spot: _Token, reason: str) -> None:
        self.reason, self.start, self.end = reason, spot.start, spot.end
        left = max(0, min(spot.start - 20, len(query) - 70))
        shown = "".join(c if c.isprintable() else "?" for c in query[left : left + 70])
        carets = "^" * max(1, min(spot.end, left + 70) - spot.start)
        super().__init__(f"{reason}\n  {shown}\n  {' ' * (spot.start - left)}{carets}")


def parse(query: str, vocabulary: Vocabulary) -> Node:
    if len(query) > MAX_LENGTH:
        raise BadInput(message("too-long", limit=MAX_LENGTH, length=len(query)))
    tokens = _join_values(_tokens(query), query, vocabulary)
    tokens = _tidy(_join_names(tokens, query, vocabulary), query)
    if not tokens:
        raise BadInput(message("empty"))
    parser = _Parser(query, tokens)
    tree = parser.either(0)
    if parser.tokens:
        raise parser.error(message("closes-nothing"))
    return tree


def _tokens(query: str) -> list[_Token]:
    tokens: list[_Token] = []
    for found in re.finditer(TOKEN, query.translate(str.maketrans(TYPOGRAPHY))):
        start, end = found.span()
        if found["mark"]:
            tokens.append(_Mark(MARKS[found["mark"]], start, end))
        elif start < end:
            phrase = found["quoted"] if found["single"] is None else found["single"]
            field, operator = (found["field"] or "").lower(), found["comparison"] or ":"
            term = Term(
                found["value"] if phrase is None else phrase, start, end, found.start("value"),
                SHORT_FIELDS.get(field, field), OPERATORS.get(operator, operator), quoted=phrase is not None,
            )  # fmt: skip
            if found["closed"] == "":
                raise QueryError(query, term, message("open-quote"))
            tokens.append(term)
    return tokens


def is_bare(token: _Token | Node) -> bool:
    return isinstance(token, Term) and not (token.field or token.quoted)


def _run_ends(tokens: list[_Token], first: int) -> list[int]:
    """Where the bare words after tokens[first] could end, longest first. A name or a title may hold an &."""
    ends: list[int] = []
    for last in range(first + 1, min(len(tokens), first + MAX_NAME_WORDS)):
        if is_bare(tokens[last]):
            ends.insert(0, last)
        elif not (isinstance(tokens[last], _Mark) and tokens[last].value == "and"):
            break
    return ends


def _join_values(tokens: list[_Token], query: str, vocabulary: Vocabulary) -> list[_Token]:
    """Gives each field all of its value: the words of set:crash landing, and the list of set:base,tnl."""

    def value_at(first: int, term: Term) -> tuple[Term, int]:
        """A shell strips quotes, so the longest run of words that the field takes is the value."""
        for last in [] if term.quoted else _run_ends(tokens, first):
            value = query[term.value_start : tokens[last].end]
            if vocabulary.takes(term.field, value):
                return replace(term, value=value, end=tokens[last].end), last + 1
        return term, first + 1

    joined: list[_Token] = []
    at = 0
    while at < len(tokens):
        token = tokens[at]
        if not (isinstance(token, Term) and token.field):
            joined.append(token)
            at += 1
            continue
        term, at = value_at(at, token)
        listed: list[_Token] = [term]
        while at < len(tokens) and isinstance(following := tokens[at], Term) and not following.field:
            gap = query[term.end : following.start]
            term, after = value_at(at, replace(following, field=token.field))
            # After a comma and a space, a word that the field does not take is a term of its own.
            if gap != "," and not ("," in gap and vocabulary.takes(term.field, term.value)):
                break
            if token.operator != ":":
                raise QueryError(query, replace(token, end=term.end), message("compared-list", field=term.field))
            listed += [_Mark("or", term.start, term.end), term]
            at = after
        if len(listed) > 1:
            listed = [_Mark("(", token.start, token.end), *listed, _Mark(")", token.start, token.end)]
        joined += listed
    return joined


def _join_names(tokens: list[_Token], query: str, vocabulary: Vocabulary) -> list[_Token]:
    """Bare words that spell a card's name (Not Dead Yet) or a sort of card (mini boss) are one term."""
    runs = {
        (first, last): query[tokens[first].start : tokens[last].end]
        for first in range(len(tokens))
        if is_bare(tokens[first])
        for last in _run_ends(tokens, first)
    }
    card_keys = vocabulary.card_keys([name_key(run) for run in runs.values()]) if runs else ()
    joined: list[_Token] = []
    first = 0
    while first < len(tokens):
        token, after = tokens[first], first + 1
        for last in _run_ends(tokens, first) if is_bare(token) else []:
            run = runs[first, last]
            is_name = name_key(run) in card_keys
            if is_name or vocabulary.takes("", run):
                token, after = Term(run, token.start, tokens[last].end, token.start, quoted=is_name), last + 1
                break
        joined.append(token)
        first = after
    return joined


def _tidy(tokens: list[_Token], query: str) -> list[_Token]:
    """Reads or, and and not, drops stray punctuation, and refuses the signs that would silently mean nothing."""
    tidied: list[_Token] = []
    for token in tokens:
        if isinstance(token, _Mark) or token.quoted:
            tidied.append(token)
        elif re.search(PATTERN, token.value):
            raise QueryError(query, token, message("pattern"))
        elif token.field and re.search(NEGATED_VALUE, token.value):
            raise QueryError(query, token, message("negated-value", field=token.field, value=token.value[1:]))
        elif token.field:
            tidied.append(token)
        elif token.value == "-":
            raise QueryError(query, token, message("lone-minus"))
        elif re.search(FIELDLESS, token.value):
            raise QueryError(query, token, message("no-field"))
        elif token.value.lower() in MARKS:
            tidied.append(_Mark(MARKS[token.value.lower()], token.start, token.end))
        elif words(token.value):
            tidied.append(token)
    return tidied


class _Parser:
    def __init__(self, query: str, tokens: list[_Token]) -> None:
        self.query, self.tokens, self.last = query, tokens, tokens[-1]

    def error(self, reason: str, token: _Token | None = None) -> QueryError:
        return QueryError(self.query, token or (self.tokens[0] if self.tokens else self.last), reason)

    def at(self, *marks: str) -> bool:
        return bool(self.tokens) and isinstance(self.tokens[0], _Mark) and self.tokens[0].value in marks

    def either(self, depth: int) -> Node:
        parts = [self.all(depth)]
        while self.at("or"):
            self.tokens.pop(0)
            parts.append(self.all(depth))
        return parts[0] if len(parts) == 1 else Group("or", tuple(parts))

    def all(self, depth: int) -> Node:
        parts = [self.one(depth)]
        while self.tokens and not self.at("or", ")"):
            if self.at("and"):
                self.tokens.pop(0)
            parts.append(self.one(depth))
        return parts[0] if len(parts) == 1 else Group("and", tuple(parts))

    def one(self, depth: int) -> Node:
        if not self.tokens or self.at("or", "and", ")"):
            raise self.error(message("missing-term"))
        if depth > MAX_DEPTH:
            raise self.error(message("too-deep", limit=MAX_DEPTH))
        token = self.tokens.pop(0)
        if isinstance(token, Term):
            return token
        if token.value == "not":
            return Not(self.one(depth + 1))
        inner = self.either(depth + 1)
        if not self.tokens:
            raise self.error(message("open-group"), token)
        self.tokens.pop(0)
        return inner
