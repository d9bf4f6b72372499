"""The search box with the engine: a question gets the oracle's ruling, on this device's cards, rulings and table."""

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

from bmref.core.cards import addresses
from bmref.core.errors import BadInput
from bmref.core.page import search
from bmref.core.page.citing import cited
from bmref.core.page.device import Texts, house_rulings, opened
from bmref.core.page.pair import found_parts, pair_choices, pair_view, start_pairing
from bmref.core.page.parts import Part, Parts, items, line, link, mark, part, wired
from bmref.core.page.results import results_for
from bmref.core.questions.ask.answers import Answers, ask
from bmref.core.questions.ask.index import Settings
from bmref.core.questions.ask.packed import PackedIndex
from bmref.core.questions.oracle.keeping import open_file, table_in
from bmref.core.questions.oracle.records import Records
from bmref.core.table.history import NO_TABLE_FILE, TableFile
from bmref.core.table.table import Table

if TYPE_CHECKING:
    from bmref.core.questions.ask.ruling.ruling import Ruling

__all__ = ["find", "pair_choices", "pair_view", "start", "start_pairing"]


class Referee:
    def __init__(self, data: dict[str, Any], texts: Texts) -> None:
        self.catalogue = search.start(data, texts)
        self.index = PackedIndex(data["ask"], self.catalogue.cards_by_id(self.catalogue.on_device))
        self.records = Records(self.catalogue, lambda: self.table, lambda: house_rulings(texts, data["house"]))
        # A table of the first release counts once the board has opened it.
        stored = opened(texts, "table", lambda file: open_file(self.catalogue, file), lambda old: None)
        self.file: TableFile = stored.value or NO_TABLE_FILE

    @cached_property
    def table(self) -> Table | None:
        return table_in(self.records, self.file)

    def ask(self, question: str) -> Answers:
        settings = Settings()
        with suppress(BadInput):  # a question can do without a table that cannot be read
            if table := self.table:
                names = tuple(seat.name for seat in table.seats)
                settings = Settings(len(names), table.game.edition, tuple(table.game.codes), names)
        return ask(self.records, self.index, question, settings, brief=True)

    def verdict(self, answers: Answers) -> list[Part]:
        """The ruling or, failing one, what the two cards do to each other."""
        parts: Parts = []
        if answers.ruling:
            parts = self._ruling(answers.ruling)
        elif pair := answers.pair:
            whole = link("See these two cards together", addresses.pair(pair.cards[0], pair.cards[1]))
            found = found_parts(self.catalogue, pair, marked=False)  # a Yes would pass for the question's answer
            parts = [line(pair.headline, "lead"), *found, part("line", [whole])]
        return wired("top", parts, {})

    def _ruling(self, ruling: "Ruling") -> Parts:
        reasons = [reason for reason in ruling.reasons if not reason.aside] or ruling.reasons
        warnings = [warning for warning in ruling.warnings if not warning.aside]
        disputes = self.catalogue.disputes_by_id(ruling.disputes if ruling.cause == "judge" else ruling.house)
        lead = "Agree on this:" if ruling.cause == "judge" else "Your house ruling:"
        return [
            part("box", [mark(ruling.verdict, ruling.headline)], look="headline"),
            items("reasons", [cited(self.catalogue, one.text, one.rule) for one in (*reasons, *warnings)]),
            line("; ".join(ruling.hinges_on), "quiet", "Assumed:") if ruling.hinges_on else None,
            *(part("line", [link(one.title, addresses.dispute(id))], lead=lead) for id, one in disputes.items()),
            line(ruling.reading, "quiet", "Read as:"),
        ]


def start(data: dict[str, Any], texts: Texts) -> Referee:
    return Referee(data, texts)


def find(referee: Referee, text: str) -> dict[str, Any]:
    return results_for(referee.catalogue, text, referee.ask, referee.verdict)
