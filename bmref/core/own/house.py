"""House rulings, as house.json holds them. docs/house.md describes the format."""

from typing import Literal

import msgspec

from bmref.core.versioned import Damaged, Versioned, upgraded


class StoredHouse(Versioned, frozen=True):
    rulings: dict[str, Literal["yes", "no"]]  # by dispute


NO_RULINGS = StoredHouse("bmref-house", 1, {})


def read_house(data: object) -> StoredHouse:
    """From the file's JSON. It raises Damaged or Newer."""
    try:
        return msgspec.convert(upgraded(data, NO_RULINGS, {}), StoredHouse)
    except msgspec.ValidationError as error:
        raise Damaged(str(error)) from None


def merge_house(ours: StoredHouse, theirs: StoredHouse) -> tuple[StoredHouse, list[str]]:
    """Our rulings with theirs over them, and the disputes on which ours are replaced."""
    replaced = [id for id, ruling in theirs.rulings.items() if ours.rulings.get(id, ruling) != ruling]
    return msgspec.structs.replace(ours, rulings=ours.rulings | theirs.rulings), replaced
