"""The form for a card of the owner's: a missing one, or the blanks of a known one. What is left out stays unknown."""

import re
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

import msgspec

from bmref.core.cards.ability import LEVELS
from bmref.core.cards.card import KINDS, STATS, Card, Kind
from bmref.core.cards.fields import COLUMNS, EFFECTS, VARIABLE, value_of
from bmref.core.errors import BadInput
from bmref.core.own.entering import put_card
from bmref.core.own.menus import Offer, menus
from bmref.core.own.my_cards import OwnCards, Values
from bmref.core.own.phrases import Phrases
from bmref.core.own.placing import NotTaught
from bmref.core.own.teacher import Teacher
from bmref.core.page import faces
from bmref.core.page.parts import (
    Change,
    Part,
    Parts,
    button,
    buttons,
    capital,
    field,
    fields,
    heading,
    line,
    menu,
)
from bmref.core.page.session import Session, Told, need_the_rest

FORM_LOOK = "tall form"
_VAULT = "VOV"
_YES_OR_NO: list[tuple[Any, str]] = [(False, "No"), (True, "Yes")]
_MENUS: dict[str, tuple[str, list[tuple[Any, str]]]] = {
    "room_type": ("Monster or Trap", [("monster", "Monster"), ("trap", "Trap")]),
    "advanced": ("Advanced", _YES_OR_NO),
    "damage": ("Damage", [*((n, str(n)) for n in range(13)), (VARIABLE, "Set by its ability")]),
    "health": ("Health", [(n, str(n)) for n in range(1, 21)]),
    "epic": ("Epic", _YES_OR_NO),
    "phases": ("Phase", [(["build"], "Build"), (["adventure"], "Adventure"), (["build", "adventure"], "Both")]),
    "explorer": ("Explorer symbol", _YES_OR_NO),
}


def enter(session: Session, values: Values, saved: Callable[[Card], object] | None = None) -> None:
    """A card's draft is stored at each change, and taken up again, until it is saved or discarded."""
    need_the_rest(session.built_in)
    if session.files.cards is not session.mine.cards:
        session.leave_visit()
    session.entering = msgspec.to_builtins(values)
    begun = [key for key, draft in session.progress.drafts.items() if "id" not in draft]
    key = values.get("id") or values.get("name") or (begun[-1] if begun else "new")
    _Form(session, key, {"set": _VAULT, "kind": "room"} | msgspec.to_builtins(values), saved).open()


def fill_in(session: Session, card: Card) -> None:
    """The form starts from the card's known values, and all that its owner has entered."""
    known = {column: value_of(card, column) for column in ("id", "name", "set", "kind", *STATS[card.kind])}
    enter(session, known | session.files.cards.by_id().get(card.id, {}))


def check_effects(session: Session, cards: OwnCards) -> None:
    """As in the terminal, cards are not taken in with an effect that is not understood."""
    for entry in cards.cards:
        need_the_rest(session.built_in)
        known = [{"name": card.name, "kind": card.kind} for card in session.catalogue.cards_among([entry.id])]
        values = (known[0] if known else {}) | entry.given()
        if "kind" in values and (fault := _Form(session, "", values).first_fault()):
            raise BadInput(f"{values.get('name', entry.id)} is not taken in, and nothing changed. {fault}")


def _label(column: str) -> str:
    level = EFFECTS[column]
    return f"What its {LEVELS[level]} does" if level else "What it does"


class _Form:
    def __init__(
        self, session: Session, key: str, start: Values, saved: Callable[[Card], object] | None = None
    ) -> None:
        self.session, self.key, self.start, self.saved = session, key, start, saved

    @cached_property
    def teacher(self) -> Teacher:
        built_in = self.session.built_in
        return Teacher(msgspec.convert(built_in.data["phrases"], Phrases), built_in.cards())

    @property
    def draft(self) -> Values:
        return self.session.progress.drafts.get(self.key, self.start)

    @property
    def kind(self) -> Kind:
        return next((kind for kind in KINDS if kind == self.draft.get("kind")), "room")

    @property
    def effects(self) -> list[str]:
        """The columns that say what it does."""
        return [column for column, level in EFFECTS.items() if (self.kind == "miniboss") == bool(level)]

    def open(self) -> None:
        self.session.open("Fill in a card" if self.draft.get("id") else "A missing card", self.parts, FORM_LOOK)

    def put(self, column: str, value: object) -> None:
        self.session.remember(drafts=self.session.progress.drafts | {self.key: self.draft | {column: value}})

    def save(self) -> None:
        session = self.session
        given = {column: value for column, value in self.draft.items() if value is not None}
        given = {column: value for column, value in given.items() if self.kind in COLUMNS[column].kinds}
        if isinstance(xp := given.get("xp"), str):
            given["xp"] = int(xp) if re.fullmatch(r"\s*[0-9]{1,9}\s*", xp) else xp or None
        if fault := self.first_fault():  # it stands in full under its field
            raise BadInput(f"Not saved: mend “{fault.partition(':')[0]}”.")
        own, id = put_card(session.built_in, self.teacher, session.files.cards, given)
        session.change_files(cards=own)
        self.discard()
        session.remember(unsaved_cards=True)
        session.requests["persist"] = True
        card = session.catalogue.cards_by_id([id])[0]
        session.tell(Told(f"{card.name} is saved, and counts on every page."))
        if self.saved:
            self.saved(card)

    def discard(self) -> None:
        drafts = self.session.progress.drafts
        self.session.remember(drafts={key: draft for key, draft in drafts.items() if key != self.key})
        self.session.sheet = None

    def text(self, label: str, column: str, **more: Any) -> Part:
        return field(label, str(self.draft.get(column) or ""), partial(self.put, column), live=True, **more)

    def choice(self, label: str, column: str, options: list[tuple[Any, str]]) -> Part:
        return menu(label, options, self.draft.get(column), partial(self.put, column))

    def fault(self, text: str, column: str) -> str:
        """The terminal's advice names a command and a column, for which the form has its menus."""
        try:
            if text.strip():
                self.teacher.read(text, column, self.kind)
        except NotTaught as error:
            return re.sub("`bmref effects`.*", "“Add a phrase” has them all.", str(error))
        return ""

    def first_fault(self) -> str:
        faults = [(column, self.fault(self.draft.get(column) or "", column)) for column in self.effects]
        return next((f"{_label(column)}: {fault}" for column, fault in faults if fault), "")

    def reading(self, text: str, column: str) -> Part:
        if fault := self.fault(text, column):
            return line(fault, "callout")
        said = [ability.restated for ability in self.teacher.read(text, column, self.kind)]
        return line(" ".join(said) or "It has no ability.", "card-text", "Read as:")

    def effect(self, column: str) -> Parts:
        label, text = _label(column), self.draft.get(column) or ""
        reading = self.reading(text, column) if text.strip() else None
        add = button("Add a phrase", _Phrase(self, column).open, name=f"Add a phrase: {label}")
        return [fields(self.text(label, column, hint="such as: like Goblin Armory")), reading, buttons(add)]

    def parts(self) -> Parts:
        kind, is_new = self.kind, not self.draft.get("id")
        sets = [(code, card_set.name) for code, card_set in self.session.catalogue.sets.items()]
        stats = [*STATS[kind], *([] if "treasure" in STATS[kind] else ["explorer"])]
        values = [self.choice(_MENUS[s][0], s, [(None, "Unknown"), *_MENUS[s][1]]) for s in stats if s in _MENUS]
        identity = [
            self.choice("Kind", "kind", [(one, capital(one)) for one in KINDS]),
            self.choice("Set", "set", sets),
        ]
        icons = faces.treasure_steppers(self.draft.get("treasure"), partial(self.put, "treasure"))
        return [
            fields(self.text("Name", "name")),
            fields(*identity) if is_new else None,
            fields(*values, self.text("XP", "xp", keys="numeric") if "xp" in stats else None),
            *([heading("Treasure icons"), icons] if "treasure" in stats else []),
            heading("Its ability"),
            *(part for column in self.effects for part in self.effect(column)),
            buttons(button("Save the card", self.save, "main"), button("Discard", self.discard)),
        ]


class _Words:
    """One phrase of the menus, with the words in its blanks."""

    def __init__(self, offer: Offer) -> None:
        self.offer = offer
        self.chosen = {blank.name: blank.chosen for blank in offer.blanks}

    @property
    def text(self) -> str:
        return " ".join(re.sub(r"\{(\w+)\}", lambda blank: self.chosen[blank[1]], self.offer.words).split())

    def blanks(self) -> Part | None:
        def change(name: str) -> Change:
            return lambda words: self.chosen.update({name: words})

        each = [
            menu(blank.label, [(one, one or "–") for one in blank.choices], self.chosen[blank.name], change(blank.name))
            for blank in self.offer.blanks
        ]
        return fields(*each)


class _Phrase:
    """Puts a phrase together from menus, and adds it to what the form has."""

    def __init__(self, form: _Form, column: str) -> None:
        self.form, self.column = form, column
        self.chosen: dict[str, _Words] = {}  # by the group of each lead, and under "" the effect
        self.joint = "; "

    def open(self) -> None:
        offered = menus(self.form.teacher, self.form.kind, self.column)
        self.effects, self.leads = offered.effects, offered.leads
        self.form.session.open("Add a phrase", self.parts, FORM_LOOK)

    @property
    def before(self) -> str:
        return str(self.form.draft.get(self.column) or "").strip()

    @property
    def text(self) -> str:
        leads = ", ".join(words.text for group, words in self.chosen.items() if group and self.joint == "; ")
        phrase = (f"{leads}: " if leads else "") + self.chosen[""].text
        return self.before + self.joint + phrase if self.before else phrase

    def pick(self, group: str, offer: Offer | None) -> None:
        self.chosen.pop(group, None)
        if offer:
            self.chosen[group] = _Words(offer)
            for lead in self.leads:
                if offer.after in (lead.words, lead.example) and lead.group not in self.chosen:
                    self.chosen[lead.group] = _Words(lead)

    def offer_menu(self, label: str, group: str, offers: list[Offer]) -> Parts:
        words = self.chosen.get(group)
        named = [(offer, offer.example if group else f"{offer.group}: {offer.example}") for offer in offers]
        choice = menu(label, [(None, "–"), *named], words and words.offer, partial(self.pick, group))
        return [fields(choice), words.blanks() if words else None]

    def join(self, joint: str) -> None:
        self.joint = joint

    def add(self) -> None:
        self.form.put(self.column, self.text)
        self.form.open()

    def parts(self) -> Parts:
        joints = [("; ", "A further ability"), (" and ", "Together with the last"), (" or ", "Instead of the last")]
        parts = [fields(menu("This is", joints, self.joint, self.join)) if self.before else None]
        parts += self.offer_menu("What happens", "", list(self.effects))
        for group in dict.fromkeys(lead.group for lead in self.leads) if self.joint == "; " else ():
            parts += self.offer_menu(group, group, [lead for lead in self.leads if lead.group == group])
        is_ready = "" in self.chosen
        return [
            *parts,
            self.form.reading(self.text, self.column) if is_ready else None,
            buttons(button("Add it", self.add if is_ready else None, "main"), button("Back", self.form.open)),
        ]
