"""Links card names, set titles and terms in any text to their pages, and citations to their sources."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache
from typing import NamedTuple

from markupsafe import Markup, escape

from bmref.core.cards import addresses
from bmref.core.cards.card import Card
from bmref.core.cards.rules import source_id
from bmref.core.words import listing
from bmref.website.content import Content

_WORD = re.compile(r"[^\W_]+")
# Names of things that have no page here, but hold a name that has one.
_OTHER_NAMES = ("Super Boss Monster",)


class Target(NamedTuple):
    address: str
    sort: str  # card, set, term, source or dispute
    card: str | None = None


def card_links(cards: list[Card], root: str) -> Markup:
    """The cards as a list that ends a sentence."""
    links = listing(_card_link(card.id, card.label, root) for card in cards)
    return Markup(links if cards[-1].label.endswith(("!", ".")) else f"{links}.")


@cache
def _card_link(id: str, label: str, root: str) -> str:
    return f'<a href="{escape(root + addresses.card(id))}">{escape(label)}</a>'


class Linker:
    def __init__(self, content: Content) -> None:
        self.sources = content.sources
        self.targets: dict[str, list[Target]] = defaultdict(list, {name: [] for name in _OTHER_NAMES})
        for card in content.cards.values():
            for name in card.names:
                self.targets[name].append(Target(addresses.card(card.id), "card", card.id))
        for card_set in content.sets.values():
            self.targets[card_set.name].append(Target(addresses.card_set(card_set.code), "set"))
        for term in content.terms:
            singulars = () if term.everyday else (term.name, term.name.lower(), term.name.replace("Room", "room"))
            for name in dict.fromkeys(f"{one}{end}" for one in singulars for end in ("", "s", "es", "d")):
                self.targets[name].append(Target(addresses.term(term.name), "term"))
        for source in content.sources.values():
            if source.cited_by:
                self.targets[source.short].append(Target(addresses.source(source.id), "source"))
        for id in content.disputes:
            if "-" in id:
                self.targets[id].append(Target(addresses.dispute(id), "dispute"))
        # A name is found by its first word and its length, so the work does not grow with the cards.
        lengths = defaultdict(set)
        for name in self.targets:
            if first := _WORD.match(name):
                lengths[first[0]].add(len(name))
        self.lengths = {word: sorted(sizes, reverse=True) for word, sizes in lengths.items()}
        self.terms = {addresses.term(term.name) for term in content.terms}

    def link(self, text: str, root: str, here: str = "", about: Collection[str] = ()) -> Markup:
        """Each target is linked once. `about` are card ids, which settle a name that two cards share."""
        return self._link(text, root, here, about, {here})

    def link_names(self, text: str, linked: set[str]) -> Markup:
        """Links no term, and no address in `linked`, to which it adds those that it links."""
        linked |= self.terms
        return self._link(text, "", "", (), linked)

    def _link(self, text: str, root: str, here: str, about: Collection[str], linked: set[str]) -> Markup:
        parts: list[str] = []
        done = 0
        for word in _WORD.finditer(text):
            start = word.start()
            name = self._name_at(text, start, word[0]) if start >= done else None
            if name is None:
                continue
            targets = self.targets[name]
            target = next((t for t in targets if t.card in about or t.address == here), targets[0] if targets else None)
            parts.append(escape(text[done:start]))
            if target is None or target.address in linked:
                parts.append(escape(name))
            else:
                style = ' class="term"' if target.sort in ("set", "term", "source") else ""
                parts.append(f'<a href="{escape(root + target.address)}"{style}>{escape(name)}</a>')
                linked.add(target.address)
            done = start + len(name)
        return Markup("".join([*parts, escape(text[done:])]))

    def _name_at(self, text: str, start: int, word: str) -> str | None:
        """The longest name that starts with this word of the text."""
        for size in self.lengths.get(word, ()):
            name = text[start : start + size]
            if name in self.targets and not _WORD.match(text, start + len(name)):
                return name
        return None

    def cite(self, citations: Iterable[str], root: str) -> Markup:
        """Each citation by its source's name, as a link to that source's title and credit."""
        links = []
        for citation in citations:
            source = self.sources[source_id(citation)]
            address, place = root + addresses.source(source.id), citation.removeprefix(source.id)
            links.append(f'<a class="citation" href="{escape(address)}">{escape(source.short)}</a>{escape(place)}')
        return Markup("; ".join(links))
