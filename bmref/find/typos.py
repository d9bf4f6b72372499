"""Finds a word that is one typo away. Most stories need this, and loading rapidfuzz would take longer than the rest."""

from collections.abc import Sequence

from bmref.find.names import typos_allowed


def within_a_typo(typed: str, choices: Sequence[str]) -> list[str]:
    """What `names.nearest` gives with at most one typo."""
    if typed in choices:
        return [typed]
    if not typos_allowed(len(typed)):
        return []
    return [choice for choice in choices if abs(len(choice) - len(typed)) <= 1 and _one_apart(typed, choice)]


def _one_apart(a: str, b: str) -> bool:
    """From where they first differ: a letter is changed, added or dropped, or two are swapped."""
    while a and a[:1] == b[:1]:
        a, b = a[1:], b[1:]
    return a[1:] in (b[1:], b) or a == b[1:] or a == b[1:2] + b[:1] + b[2:]
