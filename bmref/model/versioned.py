"""What every file that is kept for the user starts with."""

from bmref.model import Value


class Versioned(Value, frozen=True):
    format: str  # such as "bmref-cards"
    version: int
