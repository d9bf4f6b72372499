"""One place for the table, the house rulings and the cards. It saves and loads the terminal's own three files."""

import json
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from bmref.core.errors import BadInput
from bmref.core.own.house import StoredHouse, merge_house, read_house
from bmref.core.own.merging import merge_cards, read_card_file
from bmref.core.own.my_cards import OwnCards, without
from bmref.core.page import answers, card_form
from bmref.core.page.device import cause, parsed
from bmref.core.page.parts import Act, Part, Parts, button, buttons, fields, fold, heading, items, line, part
from bmref.core.page.passing import passes, with_step
from bmref.core.page.session import Files, Session, Told, is_empty
from bmref.core.questions.oracle.house import house_points
from bmref.core.questions.oracle.keeping import record_clear, record_import, table_in
from bmref.core.table.history import Step, TableFile
from bmref.core.table.stored import cards_on
from bmref.core.versioned import Damaged, Newer
from bmref.core.words import count, listing


def confirm(session: Session, title: str, said: list[str], verb: str, act: Act, declined: Act | None = None) -> None:
    def close(then: Act | None) -> None:
        session.sheet = None
        if then:
            then()

    choice = buttons(button(verb, partial(close, act), "main"), button("Cancel", partial(close, declined)))
    session.open(title, lambda: [items("notes", [part("item", text=text) for text in said]), choice])


def _turn(file: TableFile) -> int:
    return int((file.table or {}).get("turn", {}).get("number", 1))


def _passes(file: TableFile) -> list[str]:
    return passes(file, _turn(file))


def known_rulings(session: Session, house: StoredHouse) -> StoredHouse:
    """Only a judge's call takes a house ruling."""
    points = [point.id for point in house_points(session.catalogue)]
    return replace(house, rulings={point: answer for point, answer in house.rulings.items() if point in points})


class Arrival:
    """This device's files with another's over them, and what that would replace."""

    def __init__(
        self,
        session: Session,
        table: TableFile | None = None,
        house: StoredHouse | None = None,
        cards: OwnCards | None = None,
    ) -> None:
        self.session, self.files = session, session.mine
        self.replaced: list[str] = []
        if table:
            mine = self.files.table
            taken = record_import(mine, table) if mine.table or mine.undo else table
            if taken is mine and _passes(mine) != _passes(table):  # the cards lie alike
                taken = with_step(mine, Step(turn=_turn(table), text="The table is imported", opens=tuple(table.log())))
            self.files = replace(self.files, table=taken)
            if mine.table and taken is not mine:
                self.replaced.append("Your table. Undo brings it back.")
        if house:
            merged, points = merge_house(self.files.house, house)
            self.files = replace(self.files, house=merged)
            disputes = session.catalogue.disputes_by_id(points).values()
            self.replaced += [f"Your house ruling on this: {dispute.house_question}" for dispute in disputes]
        if cards:
            merge = merge_cards(session.built_in, self.files.cards, cards)
            self.files = replace(self.files, cards=merge.own)
            self.replaced += [f"Your card {name}: its {listing(columns)}." for name, columns in merge.replaced]

    def offer(self, told: str) -> None:
        session = self.session

        def take() -> None:
            session.requests |= {"persist": True, "forget_address": session.visiting}
            session.show(self.files, visiting=False)
            session.tell(Told(told))

        if self.replaced:
            confirm(session, "This will replace", self.replaced, "Replace", take)
        else:
            take()


def _arrival(session: Session, document: Any) -> tuple[Arrival, str]:
    kind = document.get("format") if isinstance(document, dict) else None
    if kind == "bmref-table":
        table = session.read_table(document)
        if table.table is None:
            raise BadInput("That file holds no table. Nothing changed.")
        table_in(session.records, table)  # it raises Damaged for what can be no table
        return Arrival(session, table=table), "The table is loaded."
    if kind == "bmref-house":
        given = read_house(document)
        house = known_rulings(session, given)
        strays = [f'"{id[:100]}"' for id in given.rulings if id not in house.rulings]
        left_out = f" Left out, as no judge's call: {listing(strays[:5])}{' and more' * (len(strays) > 5)}."
        if strays and not house.rulings:
            raise BadInput(f"Nothing changed.{left_out}")
        told = f"Loaded {count(len(house.rulings), 'house ruling')}.{left_out if strays else ''}"
        return Arrival(session, house=house), told
    if kind in ("bmref-cards", "bmref-export"):
        cards = read_card_file(session.built_in, document)
        card_form.check_effects(session, cards)
        return Arrival(session, cards=cards), f"Loaded {count(len(cards.cards), 'card')}."
    raise BadInput("That is no table.json, house.json or my-cards.json. Nothing changed.")


def load_file(session: Session, text: str | None) -> None:
    """`text` is None for a file that is too large to read."""
    if text is None:
        raise BadInput("That file is over 5 MB, which is more than this page reads. Nothing changed.")
    document = None
    try:
        document = parsed(text)
        arrival, told = _arrival(session, document)
    except Damaged as error:
        raise BadInput(f"That file is damaged: {cause(error, document)}. Nothing changed.") from None
    except Newer as error:
        raise BadInput(f"That file {error} Nothing changed.") from None
    arrival.offer(told)


def _save(session: Session, name: str, value: object) -> None:
    session.requests["download"] = {"name": name, "text": json.dumps(msgspec.to_builtins(value), indent=1) + "\n"}


def save_cards(session: Session) -> None:
    _save(session, "my-cards.json", session.mine.cards)
    session.remember(unsaved_cards=False)


def _clear(session: Session) -> None:
    session.change_files(table=record_clear(session.files.table))
    session.tell(Told("The table is put away. Undo brings it back."))


def _table(session: Session, files: Files) -> Parts:
    if is_empty(session.table):
        return [line("There is no table yet.", "quiet")]
    save = button("Save table.json", partial(_save, session, "table.json", files.table))
    return [buttons(save, button("Put the table away", partial(_clear, session)))]


def _house(session: Session, files: Files) -> Parts:
    points = house_points(session.catalogue)
    agreed = len([point for point in points if point.id in files.house.rulings])
    return [
        line(
            f"{agreed} of {len(points)} agreed. These are the disputes on which the board can say “Judge's call”.",
            "quiet",
        ),
        fold("Your rulings", [fields(answers.ruling_menu(session, point)) for point in points]),
        buttons(button("Save house.json", partial(_save, session, "house.json", files.house))) if agreed else None,
    ]


def _own_card(session: Session, id: str) -> Part | None:
    def forget() -> None:
        session.change_files(cards=without(session.files.cards, [id]))
        open_sheet(session)

    cards = session.catalogue.cards_among([id])
    name = cards[0].name if cards else id
    said = [f"All that you entered for {name}. Undo does not bring that back."]
    if any(card.id == id for card in cards_on(session.table)):
        said.append(f"{name} is on the table. It stays there, without your values.")
    asking = partial(confirm, session, "This will delete", said, "Forget it", forget, partial(open_sheet, session))
    edit = partial(card_form.fill_in, session, cards[0]) if cards else None
    return buttons(button(name, edit, "wordy"), button("", asking, icon="no", name=f"Forget {name}"))


def _cards(session: Session, files: Files) -> Parts:
    drafts = session.progress.drafts
    finish = [
        button(f"Finish {draft.get('name') or 'the card'}", partial(card_form.enter, session, {"name": key}))
        for key, draft in drafts.items()
    ]
    is_begun = any("id" not in draft for draft in drafts.values())
    unknown = [record["id"] for record in session.built_in.data["cards"] if "ability" in record.get("unknown", ())]
    blanks = [
        button(card.name, partial(card_form.fill_in, session, card))
        for card in session.catalogue.cards_by_id(unknown)
        if "ability" in card.unknown
    ]
    return [
        *(_own_card(session, entry.id) for entry in files.cards.cards),
        buttons(
            *finish,
            None if is_begun else button("Enter a missing card", partial(card_form.enter, session, {})),
            button("Save my-cards.json", partial(save_cards, session)) if files.cards.cards else None,
        ),
        fold("Fill in a card whose ability is unknown", [buttons(*blanks)]) if blanks else None,
    ]


def _parts(session: Session) -> Parts:
    files = session.mine
    return [
        part(
            "persistence",
            granted="This browser keeps these until you clear its data. Save the files to be safe.",
            refused="This browser may delete these; Safari does after seven days without a visit. Save the files.",
        ),
        buttons(part("file", text="Load a file", tap=partial(load_file, session))),
        line("In a terminal, “bmref import FILE” reads each of the three.", "quiet"),
        heading("The table"),
        *_table(session, files),
        heading("House rulings"),
        *_house(session, files),
        heading("Your cards"),
        *_cards(session, files),
    ]


def open_sheet(session: Session) -> None:
    session.leave_visit()
    session.open("Your data", partial(_parts, session))
