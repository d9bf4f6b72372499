"""A number that may be unknown, carried as the least and the most that it could be."""

import math

from bmref.core import Value


class Span(Value, frozen=True):
    low: float
    high: float

    def __add__(self, other: "Span") -> "Span":
        return Span(self.low + other.low, self.high + other.high)

    def __sub__(self, other: "Span") -> "Span":
        return Span(self.low - other.high, self.high - other.low)

    def __mul__(self, other: "Span") -> "Span":
        # Nothing times anything is nothing, even where "anything" has no limit.
        products = [a * b if a and b else 0 for a in (self.low, self.high) for b in (other.low, other.high)]
        return Span(min(products), max(products))

    @property
    def exact(self) -> int | None:
        return int(self.low) if self.low == self.high else None

    def within(self, least: float, most: float = math.inf) -> bool | None:
        """None if it could be inside those limits or outside them."""
        if least <= self.low and self.high <= most:
            return True
        return False if self.high < least or self.low > most else None


NOTHING, ANY, UNBOUNDED = Span(0, 0), Span(0, math.inf), Span(-math.inf, math.inf)


def exactly(number: int | None) -> Span:
    """A count; None is any."""
    return ANY if number is None else Span(number, number)


def whether(holds: bool | None) -> Span:
    """A condition as 1 or 0; None is either."""
    return Span(0, 1) if holds is None else Span(int(holds), int(holds))


def all_hold(conditions: list[bool | None]) -> bool | None:
    if False in conditions:
        return False
    return None if None in conditions else True
