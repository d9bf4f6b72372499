"""How near a typed word is to the words that it may stand for."""

from collections.abc import Iterable, Sequence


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


def most_alike(typed: str, choices: Sequence[str], cutoff: int) -> list[int]:
    """The positions of the choices that share at least `cutoff` per cent of their letters, in order; best first."""
    shares = [_share(typed, choice, cutoff) for choice in choices]
    return sorted((at for at, share in enumerate(shares) if share >= cutoff), key=lambda at: -shares[at])


def _share(typed: str, choice: str, cutoff: int) -> float:
    """0 where too few letters are shared in any order, which is quicker to count."""
    length = max(1, len(typed) + len(choice))
    letters = [letter for letter in choice if letter in typed]
    if 200 * min(len(letters), len(typed)) < cutoff * length:
        return 0
    return 200 * _shared_letters(typed, letters) / length


def _shared_letters(a: str, b: list[str]) -> int:
    """The most letters that both have in the same order."""
    ends = [0]  # ends[n] is the shortest start of `a` that holds n of the letters of `b` so far
    for letter in b:
        for shared in range(len(ends), 0, -1):
            gap = a[ends[shared - 1] :].find(letter)
            end = ends[shared - 1] + gap + 1
            if gap >= 0 and shared == len(ends):
                ends.append(end)
            elif gap >= 0 and end < ends[shared]:
                ends[shared] = end
    return len(ends) - 1
