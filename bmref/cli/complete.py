"""Shell completion. It offers slugs, since the shell does not escape spaces."""

import os
from collections.abc import Iterable

import typer

from bmref.core.cards.rules import EDITIONS
from bmref.core.errors import BadInput
from bmref.core.words import slug
from bmref.store.database import with_library


def _as_typed(incomplete: str, choices: Iterable[str]) -> list[str]:
    """The shell does not fold case, so each choice starts with the very letters that were typed."""
    fitting = {choice for choice in choices if choice.lower().startswith(incomplete.lower())}
    return sorted(incomplete + choice[len(incomplete) :] for choice in fitting)


def cards(incomplete: str) -> list[str]:
    slugs = [slug(name) for _, name, _ in with_library(lambda library: library.names())]
    return _as_typed(incomplete, (form for name in slugs if name for form in (name, name.removeprefix("the-"))))


def sets(incomplete: str) -> list[str]:
    before = incomplete[: incomplete.rfind(",") + 1]
    known = with_library(lambda library: library.sets).values()
    return _as_typed(incomplete, (before + slug(name) for card_set in known for name in card_set.names if slug(name)))


def rules(incomplete: str) -> list[str]:
    slugs = with_library(lambda library: [r.id for r in library.rules()] + [slug(t.name) for t in library.terms()])
    return _as_typed(incomplete, slugs)


def disputes() -> list[str]:
    return with_library(lambda library: [dispute.id for dispute in library.disputes()])


def seats(incomplete: str) -> list[str]:
    from bmref.core.questions.oracle.seats import as_one_word
    from bmref.store.table_store import table_outline

    try:
        table = table_outline()
    except BadInput:
        return []
    names = [seat.name for seat in table.seats] if table else []
    return _as_typed(incomplete, filter(None, map(as_one_word, names)))


def house_points() -> list[str]:
    return with_library(lambda library: [dispute.id for dispute in library.disputes() if dispute.house_question])


def yes_no() -> list[str]:
    return ["yes", "no"]


def phases() -> list[str]:
    from bmref.core.table.game import PHASES

    return list(PHASES)


def steps() -> list[str]:
    from bmref.core.table.game import STEPS

    return list(STEPS)


def editions() -> list[str]:
    return list(EDITIONS)


def sorts() -> list[str]:
    from bmref.core.questions.search.search import SORTS

    return list(SORTS)


def query(ctx: typer.Context, incomplete: str) -> list[str]:
    from bmref.core.questions.search.fields import FIELDS, LISTED

    def values(field: str) -> list[str]:
        return sets("") if field == "set" else [value for _, value in LISTED.get(field, ())]

    typed: list[str] = list(ctx.params.get("query") or ())
    if len(typed) > 1 and typed[-1] == ":":  # bash splits kind:room into three words
        return _as_typed(incomplete, values(typed[-2].lstrip("-")))
    field, colon, _ = incomplete.partition(":")
    if colon:
        return _as_typed(incomplete, (f"{field}:{value}" for value in values(field)))
    return [f"{name}:" for name in FIELDS] + (cards(incomplete) if incomplete else [])


def mend_bash_words() -> None:
    """Right after `kind:`, bash calls the colon the current word, though it completes the empty one after it."""
    words, current = os.environ.get("COMP_WORDS", "").split(), os.environ.get("COMP_CWORD", "")
    if words[-1:] == [":"] and current == str(len(words) - 1):
        os.environ["COMP_CWORD"] = str(len(words))
