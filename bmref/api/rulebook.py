"""Rules, terms, rulings and disputes."""

import re

from bmref.errors import BadInput, UnknownName
from bmref.find.names import Cards, look_up
from bmref.model import Value
from bmref.model.rules import Chapter, Dispute, Rule, Ruling, Term
from bmref.model.words import RULE_NUMBER, name_key, name_words, singular
from bmref.store.database import with_library
from bmref.store.library import Library


class Rules(Value, frozen=True):
    """The contents (every chapter and rule), one chapter, one rule, or a term with its rules."""

    rules: tuple[Rule, ...]
    chapters: tuple[Chapter, ...] = ()
    terms: tuple[Term, ...] = ()
    suggestions: tuple[str, ...] = ()  # near slugs and terms, after a miss


def rule(what: str | None = None) -> Rules:
    """Look up a slug, a number (5.3), a chapter or a term. With nothing, the contents."""
    return with_library(lambda library: _rule(library, (what or "").strip()))


def _rule(library: Library, what: str) -> Rules:
    rules, chapters, terms = library.rules(), library.chapters(), library.terms()
    if not what:
        return Rules(tuple(rules), tuple(chapters))
    # A rule may be given as bmref prints it: "Rule 5.7", with or without its slug or title after it.
    printed = re.match(RULE_NUMBER, what.lower())
    what = re.sub(r"(?i)^(rule|chapter)\s+", "", what)
    key, number = name_key(what), printed[1] if printed else what.lstrip("§").rstrip(".")
    stems = [singular(word) for word in name_words(what)]
    found = [r for r in rules if what.lower() == r.id or number == r.number]
    within = [c for c in chapters if number == str(c.number) or key in (name_key(c.id), name_key(c.title))]
    named = [t for t in terms if key in map(name_key, t.names)] or [
        t for t in terms if any(stems == [singular(word) for word in name_words(name)] for name in t.names)
    ]
    if not (found or within or named):
        found = [r for r in rules if key in (name_key(r.id), name_key(r.title))]
    if found:
        return Rules(tuple(found), terms=tuple(t for t in named if key in map(name_key, t.names)))
    if within:
        return Rules(tuple(r for r in rules if r.chapter == within[0].id), tuple(within[:1]), tuple(named))
    if named:
        by_id = {r.id: r for r in rules}
        return Rules(tuple(by_id[id] for term in named for id in term.rules), terms=tuple(named))
    return Rules((), suggestions=_near(what, [*(r.id for r in rules), *(t.name.lower() for t in terms)]))


def _near(what: str, names: list[str]) -> tuple[str, ...]:
    from difflib import get_close_matches

    what = what.lower()[:100]
    return tuple(dict.fromkeys([*get_close_matches(what, names, 3, 0.7), *(n for n in names if what in n)]))[:6]


def rulings(card: str, other: str | None = None) -> tuple[Ruling, ...]:
    """The published rulings on a card, or on either of two, those on both first."""

    def read(library: Library) -> tuple[Ruling, ...]:
        found = {name: look_up(library, name) for name in (card, other) if name is not None}
        _need_one_card_each(found)
        lists = [[ruling for one in named.cards for ruling in one.rulings] for named in found.values()]
        every = dict.fromkeys(ruling for on_card in lists for ruling in on_card)
        return tuple(sorted(every, key=lambda ruling: not all(ruling in on_card for on_card in lists)))

    return with_library(read)


def _need_one_card_each(found: dict[str, Cards]) -> None:
    faults, likeliest = [], {}
    for typed, named in found.items():
        if len(named.names) != 1:
            near = named.names[:5] or named.suggestions
            hint = f"The nearest: {'; '.join(near)}." if near else "Find its name with `bmref search`."
            faults.append(f'"{typed}" {"fits several cards" if named.cards else "is no card"}. {hint}')
            if near:
                likeliest[typed] = near[0]
    if faults:
        raise UnknownName(" ".join(faults), likeliest if len(likeliest) == len(faults) else {})


def disputes(slug: str | None = None) -> tuple[Dispute, ...]:
    """Where the sources disagree or are silent: all entries, one entry, or those on one rule."""

    def read(library: Library) -> tuple[Dispute, ...]:
        every = library.disputes()
        if slug is None:
            return tuple(every)
        key = name_key(slug)
        found = [d for d in every if name_key(d.id) == key] or [d for d in every if key in map(name_key, d.rules)]
        if not found and not library.rules_by_id([slug.encode(errors="replace").decode()]):
            near = _near(slug, [d.id for d in every])
            hint = f" The nearest: {', '.join(near)}." if near else ""
            raise BadInput(f'"{slug}" is no dispute and no rule.{hint} `bmref disputes` lists them all.')
        return tuple(found)

    return with_library(read)
