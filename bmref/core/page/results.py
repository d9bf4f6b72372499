"""What the search box draws for a text: notes, a ruling, and a list of results."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from bmref.core.cards import addresses, brief
from bmref.core.cards.card import Card
from bmref.core.cards.rules import Ruling
from bmref.core.errors import BadInput
from bmref.core.own.memory_catalogue import MemoryCatalogue
from bmref.core.questions.messages import message
from bmref.core.questions.names import Cards, exact, set_named
from bmref.core.questions.rulebook import Rules
from bmref.core.questions.search.query import QueryError
from bmref.core.questions.search_box import Found, find
from bmref.core.words import count, name_key

if TYPE_CHECKING:
    from bmref.core.questions.ask.answers import Answers
    from bmref.core.questions.ask.quoting import Quotation

Result = dict[str, str]
ENTER = "board.html?enter=new"
_NEAREST = "Nothing matches all of that. These are the nearest."
# Each page's title, and then the other words that find it.
PAGES = {
    "board.html": ("The board", "dungeon"),
    "learn.html": ("Learn to play",),
    "planner.html": ("Setup planner", "planner", "setup"),
    "guide.html": ("Vault of Villains guide", "guide"),
    "aid.html": ("Player aid", "aid", "cheat sheet"),
    "cards.html": ("Cards", "card list"),
    "glossary.html": ("Glossary",),
    "rules.html": ("Rules", "rulebook"),
    "rulings.html": ("Rulings", "faq"),
    "disputes.html": ("Disputes", "house rulings", "house rules"),
    "downloads.html": ("Downloads",),
    "about.html": ("About and sources", "about", "sources"),
    ENTER: ("Enter a card of your own", "add a card", "enter a card", "my cards"),
}


def results_for(
    catalogue: MemoryCatalogue,
    text: str,
    ask: "Callable[[str], Answers] | None",
    verdict: "Callable[[Answers], list[Any]]" = lambda answers: [],
) -> dict[str, Any]:
    """`verdict` gives the parts to draw on top. Of a wrong query, `spot` is the text before, at and after the fault."""
    drawn: dict[str, Any] = {"notes": [], "top": [], "results": [], "opensFirst": False, "wantsEngine": False}
    try:
        found = find(catalogue, text, ask)
    except QueryError as error:
        spot = [text[: error.start], text[error.start : error.end], text[error.end :]]
        return drawn | {"notes": [error.reason], "spot": spot}
    except BadInput as error:
        return drawn | {"notes": [str(error)]}
    places = [] if found.is_list else _places(catalogue, text)
    results = list({result["href"]: result for result in _in_order(catalogue, found, places)}.values())
    top = verdict(found.answers) if found.answers else []
    wants_engine = found.wants_ask and not places
    is_blank = not (results or top or wants_engine)
    missed = found.cards if found.cards and not found.cards.cards else None
    if missed and missed.notes and not (places or wants_engine or found.is_list):
        results.append(_page(ENTER))
    notes = _notes(found, len(results), shows_miss=not (places or wants_engine), has_top=bool(top))
    return {
        "notes": notes or (["Nothing found. Try other words."] if is_blank else []),
        "top": top,
        "results": results,
        # A ruling is read where it stands, and neither a list nor the nearest quotations have a best one.
        "opensFirst": not (
            top or (found.is_list and len(results) > 1) or _NEAREST in notes or is_blank or wants_engine
        ),
        "wantsEngine": wants_engine,
    }


def _in_order(catalogue: MemoryCatalogue, found: Found, places: list[Result]) -> list[Result]:
    cards = _cards(catalogue, found.cards) if found.cards else []
    rules = _rules(found.rules) if found.rules else []
    answers = _answers(catalogue, found.answers) if found.answers else []
    if found.lead == "card":
        return [*cards, *places, *rules, *answers]
    if found.lead == "search":
        return [*places, *cards, *rules, *answers]
    return [*places, *rules, *answers, *cards]


def _notes(found: Found, results: int, *, shows_miss: bool, has_top: bool) -> list[str]:
    cards, answers = found.cards, found.answers
    notes = list(answers.notes) if answers else []
    if answers and answers.pair and not answers.ruling and found.lead == "ask":
        notes.append("No ruling on the question as it is worded.")
    if answers and answers.answers and found.lead == "ask" and not (answers.sure or has_top or notes):
        notes.append(_NEAREST)
    if cards and cards.cards and not has_top:
        if cards.reading:
            notes.append(message("read-as", query=cards.reading))
        if cards.correction:
            notes.append(message("corrected", shown=cards.correction))
        others = results - len(cards.cards)
        notes.append(count(len(cards.cards), "card") + (f" and {count(others, 'other result')}." if others else "."))
        notes += cards.notes
    elif cards and shows_miss and found.lead == "search":
        notes.append(message("no-card"))
        if cards.suggestions:
            notes.append(message("suggestions", names="; ".join(cards.suggestions)))
        notes += cards.notes
    return notes


def _result(kind: str, title: str, href: str, text: str = "", facts: str = "") -> Result:
    return {"kind": kind, "title": title, "href": href, "text": text, "facts": facts}


def _page(address: str) -> Result:
    return _result("Page", PAGES[address][0], address)


def _places(catalogue: MemoryCatalogue, text: str) -> list[Result]:
    """The pages and the set that go by these words."""
    key = name_key(text)
    places = [_page(address) for address, names in PAGES.items() if key in map(name_key, names)]
    card_set = set_named(catalogue.sets.values(), text)
    if card_set and any(card_set.code == built["code"] for built in catalogue.data["sets"]):
        places.append(_result("Set", card_set.name, addresses.card_set(card_set.code)))
    return places


def card_address(catalogue: MemoryCatalogue, card: Card) -> str:
    """A card that was entered on this device has no page, so the board shows it."""
    is_new = card.id in catalogue.on_device and all(record["id"] != card.id for record in catalogue.data["cards"])
    return f"board.html?show={card.id}" if is_new else addresses.card(card.id)


def _card(catalogue: MemoryCatalogue, card: Card) -> Result:
    facts = " · ".join(fact.replace(" ", "\u00a0") for fact in brief.facts(card))
    does = " ".join(brief.abilities(card))
    return _result(catalogue.sets[card.set].name, card.name, card_address(catalogue, card), does, facts)


def _cards(catalogue: MemoryCatalogue, found: Cards) -> list[Result]:
    suggested = [card for name in found.suggestions for card in exact(catalogue, name)]
    return [_card(catalogue, card) for card in (*found.cards, *suggested)]


def _rules(found: Rules) -> list[Result]:
    """A chapter stands for its rules."""
    terms = [_result("Term", term.name, addresses.term(term.name), term.definition) for term in found.terms]
    chapters = [_result(f"Chapter {c.number}", c.title, addresses.chapter(c.id), c.intro) for c in found.chapters]
    rules = [_result(f"Rule {rule.number}", rule.title, addresses.rule(rule), rule.text) for rule in found.rules]
    return [*terms, *(chapters or rules)]


def _answers(catalogue: MemoryCatalogue, answers: "Answers") -> list[Result]:
    """The cards of a ruling come straight after it. Otherwise the best quotation is the answer."""
    page = [_page(answers.page)] if answers.page in PAGES else []
    cards = catalogue.cards_by_id(answers.named)
    named = [_card(catalogue, card) for card in cards]
    if answers.ruling:
        on_all = [r for r in cards[0].rulings if all(card.id in r.cards for card in cards)] if cards[1:] else []
        return [*named, *map(_published, on_all)]
    quoted = [_quoted(catalogue, quotation) for quotation in answers.answers]
    for place, quotation in reversed(list(enumerate(answers.answers))):
        for id, text in reversed(quotation.disputes):
            if place == 0 or text.startswith("Your house ruling"):
                title = catalogue.disputes_by_id([id])[id].title
                quoted.insert(place + 1, _result("Dispute", title, addresses.dispute(id), text))
    return [*page, *named, *quoted] if answers.pair else [*page, *quoted, *named]


def _published(ruling: Ruling) -> Result:
    kind = "Official ruling" if ruling.authority == "official" else "Unofficial ruling"
    kind += ", from before 2023" * (ruling.edition == "classic") + ", disputed" * bool(ruling.dispute)
    return _result(kind, ruling.question, addresses.ruling(ruling.id), ruling.answer)


def _quoted(catalogue: MemoryCatalogue, quotation: "Quotation") -> Result:
    id, text = quotation.id, " ".join(filter(None, [quotation.text, quotation.note]))
    if quotation.kind == "card":
        return _card(catalogue, catalogue.cards_by_id([id])[0])
    if quotation.kind == "rule":
        rule = catalogue.rules_by_id([id])[id]
        return _result(f"Rule {rule.number}", rule.title, addresses.rule(rule), text)
    if quotation.kind == "term":
        return _result("Term", quotation.title, addresses.term(id), text)
    if quotation.kind == "ruling":
        return _published(catalogue.rulings_by_id([id])[id])
    return _result("Dispute", quotation.title, addresses.dispute(id), text)
