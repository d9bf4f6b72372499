"""What the site needs to answer a question in words: its data, and its scripts joined into one."""

from typing import Any

from bmref import paths
from bmref.find import ask
from bmref.model import asking
from bmref.model.card import MAX_NAME_WORDS
from bmref.website.content import Content

# In site/js/ask, in the order in which they need each other.
_SCRIPTS = ("terms", "rank")


def ask_script() -> bytes:
    return b"\n".join((paths.SITE / "js" / "ask" / f"{name}.js").read_bytes() for name in _SCRIPTS)


def ask_data(content: Content) -> dict[str, Any]:
    keys = sorted({key for _, weights in content.postings.values() for key in weights})
    position = {key: n for n, key in enumerate(keys)}
    return {
        "keys": keys,
        # A term's rarity, then each answer's position and weight.
        "postings": {
            term: [rarity, *(number for key, weight in weights.items() for number in (position[key], weight))]
            for term, (rarity, weights) in content.postings.items()
        },
        "suffixes": [(pattern, replacement.replace("\\", "$")) for pattern, replacement in asking.SUFFIXES],
        "filler": sorted(content.wording.filler),
        "phrases": content.wording.phrases,
        "tuning": {
            "unknownRarity": ask.UNKNOWN_RARITY,
            "evidence": ask.EVIDENCE,
            "minShare": ask.MIN_SHARE,
            "typoLength": ask.TYPO_LENGTH,
            "nameWords": MAX_NAME_WORDS,
            "shown": ask.SHOWN,
        },
        "topical": sorted(content.wording.topical),
    }
