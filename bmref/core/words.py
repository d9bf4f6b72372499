"""One way to fold text, for the index and the query alike."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

# Letters that Unicode does not take apart, and marks that join a word rather than split it.
LETTERS = {"ł": "l", "ø": "o", "đ": "d", "æ": "ae", "œ": "oe", "ß": "ss", "&": " and "}
JOINERS = "'’‘`´ʼ."
_FOLDED = str.maketrans({**LETTERS, **dict.fromkeys(JOINERS, "")})
_FIRST_ACCENT = "\u0300"
NUMBERS = {"a": "1", "an": "1", "one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
RULE_NUMBER = r"^(?:rule|§)?\s*([0-9]+\.[0-9]+)(?:[.:]?$|[.:]?\s)"  # as in "rule 5.7", in lower case


def words(text: str) -> list[str]:
    """Lower-case words without accents or punctuation."""
    text = text.lower()
    if text.isascii() and text.replace(" ", "").isalnum():  # as most names are, and a phone folds them all
        return text.split()
    text = text.translate(_FOLDED)
    if not text.isascii():
        parts = unicodedata.normalize("NFKD", text).lower()
        text = "".join(c for c in parts if c < _FIRST_ACCENT or not unicodedata.category(c).startswith("M"))
    return re.findall(r"[^\W_]+", text)


def signed_words(text: str) -> list[str]:
    """The words, with a sign before a number spelled out: "+1 damage" is plus, 1, damage. 1-6 has no sign."""
    text = re.sub(r"(?<![0-9A-Za-z])\+(?=[0-9])", " plus ", text)
    return words(re.sub(r"(?<![0-9A-Za-z])[-–−](?=[0-9])", " minus ", text))


def singular(word: str) -> str:
    """A form that a word shares with its plural: zombie and zombies, library and libraries."""
    if word in NUMBERS or len(word) <= 3:
        return NUMBERS.get(word, word)
    word = word if word.endswith("ss") else word.removesuffix("s")
    word = word[:-1] if word[-1] == "e" and word[-2] in "hisoxz" else word
    return f"{word[:-1]}i" if word.endswith("y") else word


def name_words(name: str) -> list[str]:
    found = words(name)
    return found[1:] if len(found) > 1 and found[0] == "the" else found


def name_key(name: str) -> str:
    """What two spellings of one name share. A collector number loses its leading zeros."""
    key = "".join(name_words(name)) or name.strip().lower()
    is_number = key[3:4] == "0" and key[3:].isdecimal() and key[:3].isalpha()
    return key[:3] + (key[3:].lstrip("0") or "0") if is_number else key


def slug(text: str) -> str:
    return "-".join(word for word in words(text) if word.isascii())


def listing(items: Iterable[object], last: str = "and") -> str:
    """As in a sentence: a, b and c."""
    names = [str(item) for item in items]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def first_few(names: Sequence[str], most: int) -> str:
    """As in a sentence: a, b and 3 more."""
    return listing([*names[:most], f"{len(names) - most} more"] if len(names) > most else names)


def count(number: int, noun: str) -> str:
    plural = "es" if noun.lower().endswith(("s", "hero")) else "s"
    return f"{number} {noun}{'' if number == 1 else plural}"


def nearest(typed: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    known = sorted(choices, reverse=True)  # so that a tie does not hang on the order of a set
    near = most_alike(typed.lower(), [choice.lower() for choice in known], 100 * cutoff)
    return known[near[0]] if near else None


def did_you_mean(typed: str, choices: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence that names the nearest choice, with a leading space; empty if none is near."""
    near = nearest(typed, choices, cutoff)
    return f" Did you mean {near}?" if near else ""


def most_alike(typed: str, choices: Sequence[str], cutoff: float) -> list[int]:
    """The positions of the choices that share at least `cutoff` per cent of their letters, in order; best first."""
    shares = [_share(typed, choice, cutoff) for choice in choices]
    return sorted((at for at, share in enumerate(shares) if share >= cutoff), key=lambda at: -shares[at])


def _share(typed: str, choice: str, cutoff: float) -> float:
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
