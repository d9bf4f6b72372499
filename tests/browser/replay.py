"""Makes a recorded call of the core again. It is compiled, so it keeps to the subset."""

import json

import msgspec
from msgspec.structs import asdict, replace

from bmref.core import Value
from bmref.core.cards.card import Card
from bmref.core.errors import BadInput
from bmref.core.page import search as page
from bmref.core.page.device import house_rulings
from bmref.core.questions import names, rulebook
from bmref.core.questions.ask import answers
from bmref.core.questions.ask.index import Settings
from bmref.core.questions.ask.packed import PackedIndex
from bmref.core.questions.ask.quoting import Quotation
from bmref.core.questions.oracle import can, keeping, overview, resolve, seating
from bmref.core.questions.oracle.house import house_of
from bmref.core.questions.oracle.move_words import MoveWords
from bmref.core.questions.oracle.records import Records
from bmref.core.questions.pairs import by_name
from bmref.core.questions.search import search
from bmref.core.table.history import TableFile
from bmref.core.table.stored import restored, stored
from bmref.core.table.table import Table

CALLS = {
    "card": names.look_up_all,
    "search": search.search,
    "rule": rulebook.rules_named,
    "ask": answers.ask,
    "pair": by_name.pair,
    "setup": can.setup,
    "can build": can.can_build,
    "can promote": can.can_promote,
    "can activate": can.can_activate,
    "can cast": can.can_cast,
    "can include": can.can_include,
    "can combine": can.can_combine,
    "resolve build": resolve.resolve_build,
    "resolve promote": resolve.resolve_promote,
    "resolve destroy": resolve.resolve_destroy,
    "resolve bait": resolve.resolve_bait,
    "resolve adventure": resolve.resolve_adventure,
    "resolve order": resolve.resolve_order,
    "resolve winner": resolve.resolve_winner,
    "table new": seating.table_new,
    "table set": seating.table_set,
    "table": overview.table_show,
    "move": keeping.record,
}
VALUES = {"MoveWords": MoveWords, "TableFile": TableFile, "Settings": Settings}
# The site's data has these without the sources and notes that only their own pages show.
NOT_SHIPPED = ("Card", "Rule", "Dispute", "Source")


def plain(value):
    if isinstance(value, Table):
        return stored(value)
    if isinstance(value, Value):
        if type(value).__name__ in NOT_SHIPPED:
            return [value.id, value.name] if isinstance(value, Card) else value.id
        quotes_a_card = isinstance(value, Quotation) and value.kind == "card"
        return plain(asdict(replace(value, sources=(), flags=()) if quotes_a_card else value))
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value


def mistake(error):
    return {"error": type(error).__name__, "says": str(error), "mends": getattr(error, "mends", None)}


class Device:
    def __init__(self, data):
        self.data, self.index, self.catalogues = data, PackedIndex(data["ask"]), {}

    def records(self, texts):
        own = texts.get("cards")
        if own not in self.catalogues:
            self.catalogues[own] = page.start(self.data, texts)
        catalogue = self.catalogues[own]

        def table():
            return keeping.table_in(records, keeping.open_file(catalogue, json.loads(texts["table"])))

        records = Records(catalogue, table if "table" in texts else lambda: None, lambda: house_rulings(texts, {}))
        return records

    def argument(self, records, given):
        kind, value = given
        if kind == "Table":
            return restored(value, records.catalogue, house_of(records.catalogue, records.rulings()))
        if kind in VALUES:
            return msgspec.convert(value, VALUES[kind])
        others = {"Records": records, "Library": records.catalogue, "AskTables": self.index, "function": lambda: value}
        return others.get(kind, value)


def start(data):
    return Device(data)


def answer(device, text):
    call = json.loads(text)
    records = device.records(call["stored"])
    args = [device.argument(records, given) for given in call["args"]]
    keywords = {name: device.argument(records, given) for name, given in call["keywords"].items()}
    try:
        return json.dumps(plain(CALLS[call["name"]](*args, **keywords)))
    except BadInput as error:
        return json.dumps(mistake(error))
