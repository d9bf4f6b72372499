"""What the site's search loads: first the cards with the scripts that search them, and then the rules."""

from collections import defaultdict
from itertools import combinations
from typing import Any

from bmref import paths
from bmref.find import fields, query
from bmref.find.messages import MESSAGES
from bmref.model import brief, words
from bmref.model.card import KINDS, MAX_NAME, MAX_NAME_WORDS
from bmref.model.sets import gaps
from bmref.website import addresses
from bmref.website.content import Content
from bmref.website.script_data import script

# Each page's title, and then the other words that find it.
PAGES = {
    "board": ("The board", "dungeon"),
    "planner": ("Setup planner", "planner", "setup"),
    "guide": ("Vault of Villains guide", "guide", "how to play"),
    "aid": ("Player aid", "aid", "cheat sheet"),
    "glossary": ("Glossary",),
    "rules": ("Rules", "rulebook"),
    "rulings": ("Rulings", "faq"),
    "disputes": ("Disputes",),
    "downloads": ("Downloads",),
    "about": ("About and sources", "about", "sources"),
}
# In site/js, in the order in which they need each other.
_SCRIPTS = ("words", *(f"search/{name}" for name in ("messages", "names", "query", "fields", "search", "results")))


def search_files(content: Content) -> dict[str, bytes]:
    """The scripts come in one file with the cards, so that a failed load leaves nothing half run."""
    scripts = ((paths.SITE / "js" / f"{name}.js").read_bytes() for name in _SCRIPTS)
    return {
        "data/search.js": b"\n".join([script("index", _card_index(content)), *scripts]),
        "data/search-rules.js": script("rulebook", _rulebook(content)),
    }


def _card_index(content: Content) -> dict[str, Any]:
    return {
        "cards": [
            {
                "id": card.id,
                "kind": card.kind,
                "names": card.names,
                "namesake": card.namesake,
                "calledBy": list(card.name_keys.values()),
                "subtitle": card.subtitle or "",
                "set": content.sets[card.set].name,
                "facts": brief.facts(card),
                "texts": card.texts,
                "abilities": brief.abilities(card),
                "url": addresses.card(card.id),
                "rulings": [ruling.id for ruling in card.rulings],
            }
            for card in content.cards.values()
        ],
        "kinds": KINDS,
        "gaps": gaps(content.sets.values()),
        "setGaps": _set_gaps(content),
        "fields": _fields(content),
        "syntax": {
            "token": _for_scripts(query.TOKEN),
            "pattern": query.PATTERN,
            "fieldless": query.FIELDLESS,
            "negatedValue": query.NEGATED_VALUE,
            "typography": query.TYPOGRAPHY,
            "marks": query.MARKS,
            "operators": query.OPERATORS,
            "shortFields": query.SHORT_FIELDS,
            "maxDepth": query.MAX_DEPTH,
            "maxName": MAX_NAME,
            "nameWords": MAX_NAME_WORDS,
        },
        "messages": MESSAGES,
        "letters": words.LETTERS | dict.fromkeys(words.JOINERS, ""),
        "numbers": words.NUMBERS,
    }


def _for_scripts(pattern: str) -> str:
    return pattern.replace("(?P<", "(?<")


def _set_gaps(content: Content) -> list[dict[str, Any]]:
    """What each box lacks, for every choice of kinds."""
    choices = [kinds for size in range(len(KINDS) + 1) for kinds in combinations(KINDS, size)]
    return [
        {
            "code": card_set.code,
            "partlyKnown": bool(card_set.known),
            "gaps": {" ".join(kinds): gap for kinds in choices if (gap := card_set.gap(kinds))},
        }
        for card_set in content.sets.values()
    ]


def _fields(content: Content) -> dict[str, Any]:
    """Cards go by their position, and a choice is written as in a query."""
    cards, sets = list(content.cards.values()), content.sets.values()
    having = {f"{field}:{value}": ids for field, values in content.choices.items() for value, ids in values.items()}
    having |= {f"set:{code}": {card.id for card in cards if card.set == code} for code in content.sets}
    numbers = {field: [[values[card.id]] for card in cards] for field, values in content.numbers.items()}
    numbers["level"] = [[ability.level for ability in card.abilities] for card in cards]
    return {
        "names": fields.FIELDS,
        "texts": fields.TEXTS,
        "listed": {field: [value for _, value in choices] for field, choices in fields.LISTED.items()},
        "spellings": {
            field: {key: ":".join(choice) for key, choice in spelled.items()}
            for field, spelled in fields.spellings(sets).items()
        },
        "having": {choice: [at for at, card in enumerate(cards) if card.id in ids] for choice, ids in having.items()},
        "numbers": {
            field: [[number for number in own if number is not None] for own in by_card]
            for field, by_card in numbers.items()
        },
        "number": _for_scripts(fields.NUMBER),
        "comparisons": fields.COMPARISONS,
        "setCodes": list(content.sets),
        "setNames": [name for card_set in sets for name in card_set.names],
    }


def _rulebook(content: Content) -> dict[str, Any]:
    """All that is no card. An entry is its kind, title, text and address."""
    entries: dict[str, tuple[str, str, str, str]] = {}
    titles = defaultdict(list)

    def add(key: str, entry: tuple[str, str, str, str], *names: str) -> None:
        entries[key] = entry
        for name in dict.fromkeys("".join(map(words.singular, words.name_words(name))) for name in names):
            titles[name].append(key)

    for term in content.terms:
        add(f"term:{term.name}", ("Term", term.name, term.definition, addresses.term(term.name)), *term.names)
    for name, (title, *others) in PAGES.items():
        add(f"page:{name}", ("Page", title, "", f"{name}.html"), title, *others)
    for code, card_set in content.sets.items():
        add(f"set:{code}", ("Set", card_set.name, "", addresses.card_set(code)), *card_set.names)
    for chapter in content.chapters:
        entry = (f"Chapter {chapter.number}", chapter.title, chapter.intro, addresses.chapter(chapter.id))
        add(f"chapter:{chapter.id}", entry, chapter.title, f"chapter {chapter.number}", f"rule {chapter.number}")
    for rule in content.rules.values():
        add(f"rule:{rule.id}", (f"Rule {rule.number}", rule.title, rule.text, addresses.rule(rule)))
    for ruling in content.rulings:
        add(f"ruling:{ruling.id}", ("Ruling", ruling.question, ruling.answer, addresses.ruling(ruling.id)))
    for dispute in content.disputes.values():
        add(f"dispute:{dispute.id}", ("Dispute", dispute.title, dispute.recommendation, addresses.dispute(dispute.id)))
    rules = {name: f"rule:{rule.id}" for rule in content.rules.values() for name in (rule.id, rule.number)}
    return {"entries": entries, "titles": titles, "rules": rules, "ruleNumber": words.RULE_NUMBER}
