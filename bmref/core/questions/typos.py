"""How near a typed word is to the words that it may stand for."""

from collections.abc import Iterable


def typos_allowed(length: int) -> int:
    return 0 if length < 4 else 1 if length < 7 else 2 if length < 14 else 3


def nearest(typed: str, choices: Iterable[str], most: int = 3) -> list[str]:
    """The choices that are fewest typos away, if that is few enough."""
    most = min(most, typos_allowed(len(typed)))
    letters = set(typed)
    # A typo changes the length by one at most, and loses one letter at most. That rules out nearly all choices.
    possible = [c for c in choices if abs(len(c) - len(typed)) <= most and len(letters.difference(c)) <= most]
    for typos in range(most + 1):
        if near := [choice for choice in possible if _within(typed, choice, typos)]:
            return near
    return []


def within_a_typo(typed: str, choices: Iterable[str]) -> list[str]:
    return nearest(typed, choices, most=1)


def _within(a: str, b: str, typos: int) -> bool:
    """From where they first differ: a letter is changed, dropped or added, or two are swapped."""
    if a == b:
        return True
    if not typos or abs(len(a) - len(b)) > typos:
        return False
    while a[:1] == b[:1]:
        a, b = a[1:], b[1:]
    rests = [(a[1:], b[1:]), (a[1:], b), (a, b[1:])]
    if a[:2] == b[1:2] + b[:1]:
        rests.append((a[2:], b[2:]))
    return any(_within(rest_a, rest_b, typos - 1) for rest_a, rest_b in rests)
