"""Links card names, set titles and terms in any text to their pages."""

import re
from collections import defaultdict
from collections.abc import Collection

from markupsafe import Markup, escape

from bmref.website import addresses
from bmref.website.content import Content

_WORD = re.compile(r"[^\W_]+")
Target = tuple[str, str, str | None]  # address, CSS class, card id


class Linker:
    def __init__(self, content: Content) -> None:
        self.targets: dict[str, list[Target]] = defaultdict(list)
        for card in content.cards.values():
            for name in card.names:
                self.targets[name].append((addresses.card(card.id), "", card.id))
        for card_set in content.sets.values():
            self.targets[card_set.name].append((addresses.card_set(card_set.code), "term", None))
        for term in content.terms:
            singulars = () if term.everyday else (term.name, term.name.lower(), term.name.replace("Room", "room"))
            for name in dict.fromkeys(f"{one}{end}" for one in singulars for end in ("", "s", "es", "d")):
                self.targets[name].append((addresses.term(term.name), "term", None))
        for id in content.disputes:
            if "-" in id:
                self.targets[id].append((addresses.dispute(id), "", None))
        # A name is found by its first word and its length, so the work does not grow with the cards.
        lengths = defaultdict(set)
        for name in self.targets:
            if first := _WORD.match(name):
                lengths[first[0]].add(len(name))
        self.lengths = {word: sorted(sizes, reverse=True) for word, sizes in lengths.items()}

    def link(self, text: str, root: str, here: str = "", about: Collection[str] = ()) -> Markup:
        """Each target is linked once. `about` are card ids, which settle a name that two cards share."""
        parts: list[str] = []
        done, linked = 0, {here}
        for word in _WORD.finditer(text):
            start = word.start()
            for size in self.lengths.get(word[0], ()) if start >= done else ():
                name = text[start : start + size]
                if name in self.targets and not _WORD.match(text, start + len(name)):
                    targets = self.targets[name]
                    address, style, _ = next((t for t in targets if t[2] in about or t[0] == here), targets[0])
                    anchor = Markup('<a href="{}"{}>{}</a>').format(
                        root + address, Markup(' class="term"') * bool(style), name
                    )
                    parts += [escape(text[done:start]), escape(name) if address in linked else anchor]
                    done = start + len(name)
                    linked.add(address)
                    break
        return Markup("".join([*parts, escape(text[done:])]))
