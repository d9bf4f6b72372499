"""Shell completion. It offers lower-case slugs, since the shell neither folds case nor escapes spaces."""

import os

import typer

from bmref.model.rules import EDITIONS
from bmref.model.words import slug
from bmref.store.database import with_library


def cards() -> list[str]:
    names = with_library(lambda library: library.names())
    return sorted({form for _, name, _ in names for form in (slug(name), slug(name).removeprefix("the-")) if form})


def sets(incomplete: str) -> list[str]:
    before = incomplete[: incomplete.rfind(",") + 1]
    known = with_library(lambda library: library.sets).values()
    return sorted({before + slug(name) for card_set in known for name in card_set.names if slug(name)})


def rules() -> list[str]:
    return with_library(lambda library: [r.id for r in library.rules()] + [slug(t.name) for t in library.terms()])


def disputes() -> list[str]:
    return with_library(lambda library: [dispute.id for dispute in library.disputes()])


def phases() -> list[str]:
    from bmref.oracle.table import PHASES

    return list(PHASES)


def steps() -> list[str]:
    from bmref.oracle.table import STEPS

    return list(STEPS)


def editions() -> list[str]:
    return list(EDITIONS)


def sorts() -> list[str]:
    from bmref.find.search import SORTS

    return list(SORTS)


def query(ctx: typer.Context, incomplete: str) -> list[str]:
    from bmref.find.fields import CHOICES, FIELDS

    def values(field: str) -> list[str]:
        return sets("") if field == "set" else list(CHOICES.get(field, ()))

    typed: list[str] = list(ctx.params.get("query") or ())
    if len(typed) > 1 and typed[-1] == ":":  # bash splits kind:room into three words
        return values(typed[-2].lstrip("-"))
    field, colon, _ = incomplete.partition(":")
    if colon:
        return [f"{field}:{value}" for value in values(field)]
    return [f"{name}:" for name in FIELDS] + (cards() if incomplete else [])


def mend_bash_words() -> None:
    """Right after `kind:`, bash calls the colon the current word, though it completes the empty one after it."""
    words, current = os.environ.get("COMP_WORDS", "").split(), os.environ.get("COMP_CWORD", "")
    if words[-1:] == [":"] and current == str(len(words) - 1):
        os.environ["COMP_CWORD"] = str(len(words))
