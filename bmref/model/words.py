"""One way to fold text, for the index and the query alike. site/js/words.js mirrors it."""

import re
import unicodedata
from collections.abc import Iterable

# Letters that Unicode does not take apart, and marks that join a word rather than split it.
LETTERS = {"ł": "l", "ø": "o", "đ": "d", "æ": "ae", "œ": "oe", "ß": "ss", "&": " and "}
JOINERS = "'’‘`´ʼ."
_FOLDED = str.maketrans({**LETTERS, **dict.fromkeys(JOINERS, "")})
NUMBERS = {"a": "1", "an": "1", "one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
RULE_NUMBER = r"^(?:rule|§)?\s*([0-9]+\.[0-9]+)(?:[.:]?$|[.:]?\s)"  # as in "rule 5.7", in lower case


def words(text: str) -> list[str]:
    """Lower-case words without accents or punctuation."""
    text = text.lower().translate(_FOLDED)
    if not text.isascii():
        parts = unicodedata.normalize("NFKD", text).lower()
        text = "".join(c for c in parts if not unicodedata.category(c).startswith("M"))
    return re.findall(r"[^\W_]+", text)


def signed_words(text: str) -> list[str]:
    """The words, with a sign before a number spelled out: "+1 damage" is plus, 1, damage. 1-6 has no sign."""
    text = re.sub(r"(?<![0-9A-Za-z])\+(?=[0-9])", " plus ", text)
    return words(re.sub(r"(?<![0-9A-Za-z])[-–−](?=[0-9])", " minus ", text))


def singular(word: str) -> str:
    """A form that a word shares with its plural: zombie and zombies, library and libraries."""
    if word in NUMBERS or len(word) <= 3:
        return NUMBERS.get(word, word)
    word = re.sub(r"(?<!s)s$", "", word)
    return re.sub(r"y$", "i", re.sub(r"(?<=[hisoxz])e$", "", word))


def name_words(name: str) -> list[str]:
    found = words(name)
    return found[1:] if len(found) > 1 and found[0] == "the" else found


def name_key(name: str) -> str:
    """What two spellings of one name share. A collector number loses its leading zeros."""
    key = "".join(name_words(name)) or name.strip().lower()
    return re.sub(r"^([a-z]{3})0+(?=\d+$)", r"\1", key)


def slug(text: str) -> str:
    return "-".join(word for word in words(text) if word.isascii())


def listing(items: Iterable[object], last: str = "and") -> str:
    """As in a sentence: a, b and c."""
    names = [str(item) for item in items]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def count(number: int, noun: str) -> str:
    plural = "es" if noun.lower().endswith(("s", "hero")) else "s"
    return f"{number} {noun}{'' if number == 1 else plural}"


def nearest(typed: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    by_case = {choice.lower(): choice for choice in choices}
    near = get_close_matches(typed.lower(), by_case, n=1, cutoff=cutoff)
    return by_case[near[0]] if near else None


def did_you_mean(typed: str, choices: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence that names the nearest choice, with a leading space; empty if none is near."""
    near = nearest(typed, choices, cutoff)
    return f" Did you mean {near}?" if near else ""
