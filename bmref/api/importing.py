"""Importing a file of any of bmref's formats. Nothing heavy is loaded until the file is known to be within limits."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from bmref.core.errors import BadInput
from bmref.core.versioned import Damaged, Newer
from bmref.core.words import listing
from bmref.own.limits import is_json, read_within_limits

if TYPE_CHECKING:
    from bmref.own.report import Report


class _Header(msgspec.Struct):
    format: str = ""


def import_file(
    file: str | PathLike[str], *, dry_run: bool = False, encoding: str | None = None, set: str | None = None
) -> "Report":
    """Take the cards of a CSV, TSV, xlsx or JSON file, or a house.json or table.json. Errors change nothing.

    `set` is for the rows that name none.
    """
    path = Path(file)
    content = read_within_limits(path)
    format = named_format(content, path)
    try:
        if format == "bmref-house":
            from bmref.api.house import import_rulings

            return import_rulings(content, str(path), dry_run)
        if format == "bmref-table":
            return _import_table(content, dry_run)
    except Newer as newer:
        raise BadInput(f"{path.name} {newer} Upgrade bmref to import it.") from None
    except Damaged as cause:
        raise BadInput(f"{path.name} is damaged: {cause}. Nothing changed.") from None
    from bmref.api.own_cards import import_cards

    return import_cards(content, path, dry_run, encoding, set)


def _import_table(content: bytes, dry_run: bool) -> "Report":
    from bmref.api.remembered import import_table
    from bmref.core.table.stored import cards_on, is_lost
    from bmref.own.report import Report
    from bmref.store.table_store import table_outline
    from bmref.store.user_file import json_text

    ours, table = table_outline(), import_table(content, dry_run=dry_run)
    if not table:
        raise BadInput("That file holds no table, so yours stays as it is.")
    warnings = [f"It replaces the table of {listing(seat.name for seat in ours.seats)}."] if ours else []
    if lost := dict.fromkeys(card.name for card in cards_on(table) if is_lost(card)):
        warnings.append(f"You lack {listing(lost)}. Import the my-cards.json that goes with this table too.")
    by_xp = [seat.boss.card.name for seat in table.seats if seat.boss and seat.boss.card.name.isdigit()]
    if by_xp and msgspec.json.decode(json_text(content))["version"] == 1:
        warnings.append(
            f"This older file writes a boss's XP and a boss's id alike, and {listing(by_xp)} is taken as XP. "
            "If it is a boss of your own, import the my-cards.json that goes with this table before any move."
        )
    players = tuple(seat.name for seat in table.seats)
    return Report(of="table", players=players, saved=not dry_run, warnings=tuple(warnings))


def named_format(content: bytes, path: Path) -> str:
    """Empty for a file that names none. The reader of cards says what is wrong with one that is no JSON."""
    from bmref.store.user_file import json_text

    try:
        return msgspec.json.decode(json_text(content), type=_Header).format if is_json(content, path) else ""
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        return ""
