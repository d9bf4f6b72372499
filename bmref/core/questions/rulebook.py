"""From a number, a slug, a title or a term, as someone typed it, to rules."""

import re
from collections.abc import Iterator, Sequence

from bmref.core import Value
from bmref.core.cards.catalogue import Catalogue
from bmref.core.cards.rules import Chapter, Rule, Term
from bmref.core.words import RULE_NUMBER, name_key, name_words, singular


class Rules(Value, frozen=True):
    """The contents (every chapter and rule), one chapter, one rule, or a term with its rules."""

    rules: tuple[Rule, ...]
    chapters: tuple[Chapter, ...] = ()
    terms: tuple[Term, ...] = ()
    suggestions: tuple[str, ...] = ()  # near slugs and terms, after a miss


def rulebook_keys(rules: Sequence[Rule], terms: Sequence[Term]) -> Iterator[tuple[str, str]]:
    """For the index: each key, with the rule or the term that it finds."""
    for rule in rules:
        yield f"rule-number:{rule.number}", rule.id
        yield f"rule-chapter:{rule.chapter}", rule.id
        yield from ((f"rule-name:{name_key(name)}", rule.id) for name in (rule.id, rule.title))
        yield from ((f"rule-word:{stem}", rule.id) for stem in _stems(rule.title))
    for term in terms:
        for name in term.names:
            yield f"term-name:{name_key(name)}", term.name
            yield f"term-words:{' '.join(_stems(name))}", term.name


def rules_named(catalogue: Catalogue, what: str) -> Rules | None:
    # A rule may be given as bmref prints it: "Rule 5.7", with or without its slug or title after it.
    printed = re.match(RULE_NUMBER, what.lower())
    what = re.sub(r"^(rule|chapter)\s+", "", what.lower())
    key, number = name_key(what), printed[1] if printed else what.lstrip("§").rstrip(".")
    found = _rules(catalogue, [what, *catalogue.ids_under(f"rule-number:{number}")])
    within = [c for c in catalogue.chapters() if number == str(c.number) or key in (name_key(c.id), name_key(c.title))]
    exactly = _terms(catalogue, f"term-name:{key}")
    named = exactly or _terms(catalogue, f"term-words:{' '.join(_stems(what))}")
    if not (found or within or named):
        found = _rules(catalogue, catalogue.ids_under(f"rule-name:{key}"))
    if found:
        return Rules(found, terms=exactly)
    if within:
        return Rules(_rules(catalogue, catalogue.ids_under(f"rule-chapter:{within[0].id}")), (within[0],), named)
    return Rules(_rules(catalogue, [id for term in named for id in term.rules]), terms=named) if named else None


def rules_titled_with(catalogue: Catalogue, text: str) -> Rules | None:
    """The first few rules whose titles have all these words."""
    having = [catalogue.ids_under(f"rule-word:{stem}") for stem in _stems(text)]
    ids = [id for id in having[0] if all(id in others for others in having)] if having else []
    return Rules(_rules(catalogue, ids[:3])) if ids else None


def _rules(catalogue: Catalogue, ids: list[str]) -> tuple[Rule, ...]:
    found = catalogue.rules_by_id(ids)
    return tuple(found[id] for id in ids if id in found)


def _terms(catalogue: Catalogue, key: str) -> tuple[Term, ...]:
    names = catalogue.ids_under(key)
    found = catalogue.terms_by_name(names)
    return tuple(found[name] for name in names)


def _stems(name: str) -> list[str]:
    return [singular(word) for word in name_words(name)]
