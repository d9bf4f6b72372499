"""Cuts a word to its stem, so that "promoted" finds "promotion". It follows Martin Porter's English stemmer."""

from functools import cache

# While a word is worked on, a y that is no vowel is written Y.
_VOWELS = "aeiouy"
_WHOLE = ("evening", "inning", "outing", "herring", "proceed", "exceed", "succeed", "news", "bias", "sky")
_IRREGULAR = {"dying": "die", "lying": "lie", "tying": "tie", "only": "onli", "early": "earli", "ugly": "ugli"}
_PREFIXES = ("gener", "commun", "univers", "later", "emerg", "organ", "inter", "past")
_DOUBLES = ("bb", "dd", "ff", "gg", "mm", "nn", "pp", "rr", "tt")
# Three rounds of endings, each with what it becomes. In a round, only the first that the word has is tried.
_OUTER_ENDINGS = {
    "ational": "ate", "fulness": "ful", "iveness": "ive", "ization": "ize", "ousness": "ous", "biliti": "ble",
    "lessli": "less", "tional": "tion", "alism": "al", "aliti": "al", "ation": "ate", "entli": "ent", "fulli": "ful",
    "iviti": "ive", "ousli": "ous", "abli": "able", "alli": "al", "anci": "ance", "ator": "ate", "enci": "ence",
    "izer": "ize", "bli": "ble", "li": "",
}  # fmt: skip
_MIDDLE_ENDINGS = {
    "ational": "ate", "tional": "tion", "alize": "al", "icate": "ic", "iciti": "ic", "ative": "", "ical": "ic",
    "ness": "", "ful": "",
}  # fmt: skip
_INNER_ENDINGS = {
    "ement": "", "able": "", "ance": "", "ence": "", "ible": "", "ment": "", "ant": "", "ate": "", "ent": "",
    "ion": "", "ism": "", "iti": "", "ive": "", "ize": "", "ous": "", "al": "", "er": "", "ic": "",
}  # fmt: skip
_ONLY_AFTER = {"li": "cdeghkmnrt", "ion": "st"}


@cache
def stem(word: str) -> str:
    if len(word) < 3 or word in _WHOLE or word in _IRREGULAR:
        return _IRREGULAR.get(word, word)
    word = _with_hard_ys(word)
    # An ending must lie past the word's first syllable, and an inner one past its second.
    first = next((len(prefix) for prefix in _PREFIXES if word.startswith(prefix)), _syllable_end(word, 0))
    second = _syllable_end(word, first)
    word = _without_tense(_without_plural(word), first)
    if len(word) > 2 and word[-1] in "yY" and word[-2] not in _VOWELS:
        word = word[:-1] + "i"
    word = _shortened(word, _OUTER_ENDINGS, first)
    word = _shortened(word, _MIDDLE_ENDINGS, second if word.endswith("ative") else first)
    word = _shortened(word, _INNER_ENDINGS, second)
    last = len(word) - 1
    silent_e = word.endswith("e") and (last >= second or (last >= first and not _ends_short(word[:-1])))
    if silent_e or (word.endswith("ll") and last >= second):
        word = word[:-1]
    return word.replace("Y", "y")


def _with_hard_ys(word: str) -> str:
    marked = ""
    for letter in word:
        marked += "Y" if letter == "y" and (not marked or marked[-1] in _VOWELS) else letter
    return marked


def _syllable_end(word: str, start: int) -> int:
    """Just past the first consonant that follows a vowel."""
    ends = (at + 1 for at in range(start + 1, len(word)) if word[at] not in _VOWELS and word[at - 1] in _VOWELS)
    return next(ends, len(word))


def _has_vowel(letters: str) -> bool:
    return any(letter in _VOWELS for letter in letters)


def _ends_short(word: str) -> bool:
    """It ends in a short syllable, as "hop" and "us" do."""
    if len(word) < 2 or word[-1] in _VOWELS or word[-2] not in _VOWELS:
        return False
    return len(word) == 2 or (word[-3] not in _VOWELS and word[-1] not in "wxY")


def _without_plural(word: str) -> str:
    if word.endswith("sses"):
        return word[:-2]
    if word.endswith(("ied", "ies")):
        return word[:-2] if len(word) > 4 else word[:-1]
    if word.endswith("s") and not word.endswith(("us", "ss")) and _has_vowel(word[:-2]):
        return word[:-1]
    return word


def _without_tense(word: str, first: int) -> str:
    ending = next((ending for ending in ("eedly", "ingly", "edly", "eed", "ing", "ed") if word.endswith(ending)), "")
    root = word.removesuffix(ending)
    if ending.startswith("eed"):
        return root + "ee" if len(root) >= first else word
    if not (ending and _has_vowel(root)):
        return word
    if root.endswith(_DOUBLES):
        return root if len(root) == 3 and root[0] in "aeo" else root[:-1]
    if root.endswith(("at", "bl", "iz")) or (len(root) == first and _ends_short(root)):
        return root + "e"
    return root


def _shortened(word: str, endings: dict[str, str], start: int) -> str:
    ending = next((ending for ending in endings if word.endswith(ending)), "")
    root = word.removesuffix(ending)
    if not ending or len(root) < start or (ending in _ONLY_AFTER and root[-1] not in _ONLY_AFTER[ending]):
        return word
    return root + endings[ending]
