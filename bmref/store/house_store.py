"""The file that holds the house rulings. docs/house.md describes its format."""

from bmref.core.own.house import NO_RULINGS
from bmref.core.questions.oracle.house import house_of
from bmref.core.table.game import House
from bmref.store.library import Library
from bmref.store.user_file import UserFile

HOUSE = UserFile("house", "Your house rulings", NO_RULINGS)


def remembered_house(library: Library) -> House:
    return house_of(library, HOUSE.read().rulings, str(HOUSE.path))
