"""Questions in a player's own words."""

from bmref.find import ask as asking
from bmref.store.database import with_library


def ask(question: str) -> asking.Answers:
    """The best few quotations from the reference; none if the question is not about the game."""
    return with_library(lambda library: asking.ask(library, question))
