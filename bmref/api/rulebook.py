"""Rules, terms, rulings and disputes."""

from bmref.core.cards.rules import Dispute, Ruling
from bmref.core.errors import BadInput, UnknownName
from bmref.core.questions.names import Cards, look_up
from bmref.core.questions.rulebook import Rules, rules_named
from bmref.core.words import name_key
from bmref.store.database import with_library
from bmref.store.library import Library


def rule(what: str | None = None) -> Rules:
    """Look up a slug, a number (5.3), a chapter or a term. With nothing, the contents."""
    return with_library(lambda library: _rule(library, (what or "").strip()))


def _rule(library: Library, what: str) -> Rules:
    if not what:
        return Rules(tuple(library.rules()), tuple(library.chapters()))
    if found := rules_named(library, what):
        return found
    names = [*(rule.id for rule in library.rules()), *(term.name.lower() for term in library.terms())]
    return Rules((), suggestions=_near(what.lower().removeprefix("rule ").removeprefix("chapter "), names))


def _near(what: str, names: list[str]) -> tuple[str, ...]:
    from difflib import get_close_matches

    what = what.lower()[:100]
    with_the_word = [name for name in names if what in name.split("-")]
    near = [*with_the_word, *get_close_matches(what, names, 3, 0.7), *(name for name in names if what in name)]
    return tuple(dict.fromkeys(near))[:6]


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
