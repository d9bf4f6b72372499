"""All that the oracle may look up: the cards, and what the players have stored."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from bmref.core.errors import BadInput

if TYPE_CHECKING:
    from bmref.core.cards.catalogue import Catalogue
    from bmref.core.questions.oracle.house import Answer
    from bmref.core.table.table import Table

NO_TABLE = "No table is remembered. Start one like this:"
START_ONE = "bmref table new base vov --seat Ann:Draculord --seat Ben:Robobo"


class Records:
    """The remembered table and house rulings are fetched only by a question that needs them."""

    def __init__(
        self,
        catalogue: "Catalogue",
        table: "Callable[[], Table | None]" = lambda: None,
        rulings: "Callable[[], Mapping[str, Answer]]" = lambda: {},
    ) -> None:
        self.catalogue, self.table, self.rulings = catalogue, table, rulings


def needed(table: "Table | None", otherwise: str = "") -> "Table":
    """`otherwise` is a sentence on how to ask without a table."""
    if table is None:
        raise BadInput(f"{otherwise} {NO_TABLE}\n  {START_ONE}".lstrip())
    return table
