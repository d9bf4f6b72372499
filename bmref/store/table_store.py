"""The file that holds the remembered table and its history. docs/table.md describes the format."""

import msgspec

from bmref.core.cards.rules import Edition
from bmref.core.table.history import NO_TABLE_FILE
from bmref.core.versioned import Document
from bmref.store.database import with_library
from bmref.store.library import Library
from bmref.store.user_file import UserFile


def _from_version_1(document: Document) -> Document:
    from bmref.core.table.version_1 import from_version_1

    return with_library(lambda library: from_version_1(document, library))


TABLE = UserFile("table", "Your table", NO_TABLE_FILE, {1: _from_version_1}, indented=False)


class Player(msgspec.Struct):
    name: str = ""


class Outline(msgspec.Struct):
    """Who plays which game, for what has no need of the cards."""

    sets: tuple[str, ...]
    edition: Edition
    seats: tuple[Player, ...]


def table_outline() -> Outline | None:
    table = TABLE.read().table
    try:
        return msgspec.convert(table | table["game"], Outline) if table else None
    except (msgspec.ValidationError, KeyError, TypeError) as error:
        raise TABLE.damaged(str(error)) from None


def sets_at_table(library: Library) -> list[str]:
    """Their codes; none if there is no table."""
    table = table_outline()
    return [code for code in table.sets if code in library.sets] if table else []
