"""Reads a query into a tree. Nothing here knows what a field means."""

import re
from collections.abc import Callable, Collection
from typing import Literal

from bmref.errors import BadInput
from bmref.model import Value
from bmref.model.card import MAX_NAME_WORDS
from bmref.model.words import name_key, words

MAX_LENGTH = 1000
MAX_DEPTH = 20
_TOKEN = re.compile(
    r"""[\s,]*(?:
        (?P<paren>[()])
      | (?P<minus>-)(?=[^\s,)])
      | (?:(?P<field>[^\W\d][\w-]*)(?P<operator>>=|<=|!=|[:=<>]))?
        (?:"(?P<quoted>[^"]*)(?P<closed>"?)|(?P<bare>[^\s,()"]*))
    )""",
    re.VERBOSE,
)


class Term(Value, frozen=True):
    """A bare word, a phrase, or field:value. `start` and `end` are its place in the query."""

    value: str
    start: int
    end: int
    field: str | None = None
    operator: str = ":"
    quoted: bool = False


class Not(Value, frozen=True):
    part: "Node"


class Group(Value, frozen=True):
    joiner: Literal["and", "or"]
    parts: tuple["Node", ...]


class _Mark(Value, frozen=True):
    value: str  # ( ) - or one of the words not, or, and
    start: int
    end: int


Node = Term | Not | Group
_Token = Term | _Mark
KnownKeys = Callable[[Collection[str]], Collection[str]]


class QueryError(BadInput):
    """Points at the spot."""

    def __init__(self, query: str, start: int, end: int, message: str) -> None:
        left = max(0, min(start - 20, len(query) - 70))
        shown = "".join(c if c.isprintable() else "?" for c in query[left : left + 70])
        carets = "^" * max(1, min(end, left + 70) - start)
        super().__init__(f"{message}\n  {shown}\n  {' ' * (start - left)}{carets}")


def parse(query: str, known_keys: KnownKeys, is_set: Callable[[str], bool]) -> Node:
    """`known_keys` picks the card name keys out of some candidates."""
    if len(query) > MAX_LENGTH:
        raise BadInput(f"A query may be {MAX_LENGTH} characters long; this one has {len(query)}.")
    tokens = _join_names(_join_sets(_tokens(query), query, is_set), query, known_keys)
    marked = [_keyword(token) for token in tokens if not _is_bare(token) or words(token.value)]
    if not marked:
        raise BadInput("Give something to search for, such as: bmref search goblin kind:room")
    parser = _Parser(query, marked)
    tree = parser.either(0)
    if parser.tokens:
        raise parser.error("This ) closes nothing. Remove it, or add its (.")
    return tree


def _tokens(query: str) -> list[_Token]:
    text = query.translate(str.maketrans("“”„«»", '"""""'))
    tokens: list[_Token] = []
    for found in _TOKEN.finditer(text):
        start, end = found.end() - len(re.sub(r"^[\s,]+", "", found[0])), found.end()
        if mark := found["paren"] or found["minus"]:
            tokens.append(_Mark(mark, start, end))
        elif found["quoted"] is not None and not found["closed"]:
            raise QueryError(query, start, end, 'This quote is never closed. End the phrase with ".')
        elif start < end:
            quoted = found["quoted"] is not None
            value = found["quoted"] if quoted else found["bare"]
            if not (quoted or found["field"]) and re.search(r"[<>=]|^:", value):
                raise QueryError(query, start, end, "Put no space around a comparison: damage>=3, or damage:3+.")
            tokens.append(Term(value, start, end, found["field"], found["operator"] or ":", quoted))
    return tokens


def _is_bare(token: _Token) -> bool:
    return isinstance(token, Term) and not (token.field or token.quoted)


def _run_ends(tokens: list[_Token], first: int) -> list[int]:
    """Where a run of bare words that follows tokens[first] could end, longest first."""
    last = first
    while last + 1 < min(len(tokens), first + MAX_NAME_WORDS) and _is_bare(tokens[last + 1]):
        last += 1
    return list(range(last, first, -1))


def _join_sets(tokens: list[_Token], query: str, is_set: Callable[[str], bool]) -> list[_Token]:
    """The shell strips the quotes from set:"Crash Landing", so take the words that follow too."""
    for index, token in reversed(list(enumerate(tokens))):
        if (
            isinstance(token, Term)
            and (token.field or "").lower() == "set"
            and not token.quoted
            and not is_set(token.value)
        ):
            for last in _run_ends(tokens, index):
                if is_set(name := token.value + query[token.end : tokens[last].end]):
                    tokens[index : last + 1] = [Term(name, token.start, tokens[last].end, "set", token.operator)]
                    break
    return tokens


def _join_names(tokens: list[_Token], query: str, known_keys: KnownKeys) -> list[_Token]:
    """Bare words that spell a whole card name are a phrase, even if one of them is "not" or "and"."""
    runs = {
        (first, last): name_key(query[tokens[first].start : tokens[last].end])
        for first in range(len(tokens))
        if _is_bare(tokens[first])
        for last in _run_ends(tokens, first)
    }
    known = known_keys(runs.values()) if runs else ()
    joined: list[_Token] = []
    first = 0
    while first < len(tokens):
        last = next((end for end in _run_ends(tokens, first) if runs.get((first, end), "") in known), first)
        start, end = tokens[first].start, tokens[last].end
        joined.append(tokens[first] if last == first else Term(query[start:end], start, end, quoted=True))
        first = last + 1
    return joined


def _keyword(token: _Token) -> _Token:
    if _is_bare(token) and token.value.lower() in ("or", "and", "not"):
        return _Mark(token.value.lower(), token.start, token.end)
    return token


class _Parser:
    def __init__(self, query: str, tokens: list[_Token]) -> None:
        self.query, self.tokens, self.last = query, tokens[::-1], tokens[-1]

    def error(self, message: str, token: _Token | None = None) -> QueryError:
        token = token or (self.tokens[-1] if self.tokens else self.last)
        return QueryError(self.query, token.start, token.end, message)

    def at(self, *marks: str) -> bool:
        return bool(self.tokens) and isinstance(self.tokens[-1], _Mark) and self.tokens[-1].value in marks

    def either(self, depth: int) -> Node:
        parts = [self.all(depth)]
        while self.at("or"):
            self.tokens.pop()
            parts.append(self.all(depth))
        return parts[0] if len(parts) == 1 else Group("or", tuple(parts))

    def all(self, depth: int) -> Node:
        parts = [self.one(depth)]
        while self.tokens and not self.at("or", ")"):
            if self.at("and"):
                self.tokens.pop()
            parts.append(self.one(depth))
        return parts[0] if len(parts) == 1 else Group("and", tuple(parts))

    def one(self, depth: int) -> Node:
        if not self.tokens or self.at("or", "and", ")"):
            raise self.error("A term is missing here. Add one, or put quotes round a word to search for it.")
        if depth > MAX_DEPTH:
            raise self.error(f"A query may nest {MAX_DEPTH} deep; this one goes deeper.")
        token = self.tokens.pop()
        if isinstance(token, Term):
            return token
        if token.value != "(":
            return Not(self.one(depth + 1))
        inner = self.either(depth + 1)
        if not self.tokens:
            raise self.error("This ( is never closed. Add its ).", token)
        self.tokens.pop()
        return inner
