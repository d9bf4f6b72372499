"""What the site's search reads: cards, answers, and what each field of a query means."""

from typing import Any

from bmref.find import fields
from bmref.find.query import MAX_DEPTH
from bmref.model import words
from bmref.model.card import MAX_NAME_WORDS
from bmref.model.sets import gaps
from bmref.website import addresses
from bmref.website.content import Content

PAGES = {
    "board": "The board", "planner": "Setup planner", "guide": "Vault of Villains guide", "aid": "Player aid",
    "glossary": "Glossary", "rulings": "Rulings", "disputes": "Disputes", "downloads": "Downloads",
}  # fmt: skip


def search_index(content: Content) -> dict[str, Any]:
    answers = [
        *([f"rule:{r.id}", f"Rule {r.number}", r.title, r.text, addresses.rule(r)] for r in content.rules.values()),
        *([f"ruling:{r.id}", "Ruling", r.question, r.answer, addresses.ruling(r.id)] for r in content.rulings),
        *([f"term:{t.name}", "Term", t.name, t.definition, addresses.term(t.name)] for t in content.terms),
        *(
            [f"dispute:{d.id}", "Dispute", d.title, d.recommendation, addresses.dispute(d.id)]
            for d in content.disputes.values()
        ),
    ]
    return {
        "cards": [
            {
                "id": card.id,
                "names": card.names,
                "kind": card.type_line + " (yours)" * bool(card.mine),
                "text": card.summary,
                "texts": card.texts,
                "subtitle": card.subtitle or "",
                "keys": list(card.name_keys),
                "set": content.sets[card.set].name,
                "code": card.set,
                "url": addresses.card(card.id),
                "rulings": [r.id for r in card.rulings],
            }
            for card in content.cards.values()
        ],
        "fields": _fields(content),
        "answers": answers,
        "pages": [
            *(["Page", title, "", f"{name}.html"] for name, title in PAGES.items()),
            *(
                ["Set", s.name, "; ".join(n for n in s.names if n != s.name), addresses.card_set(s.code)]
                for s in content.sets.values()
            ),
        ],
        "termNames": {words.name_key(name): f"term:{term.name}" for term in content.terms for name in term.names},
        "letters": words.LETTERS | dict.fromkeys(words.JOINERS, ""),
        "numbers": words.NUMBERS,
        "nameWords": MAX_NAME_WORDS,
        "gaps": gaps(content.sets.values()),
    }


def _fields(content: Content) -> dict[str, Any]:
    """Cards go by their position."""
    cards = content.cards.values()
    numbers = {field: [[values[card.id]] for card in cards] for field, values in content.numbers.items()}
    return {
        "choices": {
            field: {value: [n for n, card in enumerate(cards) if card.id in ids] for value, ids in values.items()}
            for field, values in content.choices.items()
        },
        "numbers": numbers | {"level": [[a.level for a in card.abilities if a.level] for card in cards]},
        "sets": {words.name_key(name): s.code for s in content.sets.values() for name in s.names},
        "gaps": {s.code: s.gap() for s in content.sets.values()},
        "texts": fields.TEXTS,
        "depth": MAX_DEPTH,
    }
