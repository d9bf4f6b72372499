"""The Polish edition's words for treasures, kinds, room types and phases. They do wherever the English ones do."""

import re

from bmref.core.words import words

# Each is written as `words` folds it: in lower case, without accents.
POLISH = {
    "kaplan": "cleric",
    "wojownik": "fighter",
    "mag": "mage",
    "zlodziej": "thief",
    "komnata": "room",
    "komnaty": "room",
    "czar": "spell",
    "czary": "spell",
    "bohater": "hero",
    "bohaterowie": "hero",
    "przedmiot": "item",
    "przedmioty": "item",
    "potwor": "monster",
    "potwory": "monster",
    "potworow": "monster",
    "pulapka": "trap",
    "pulapki": "trap",
    "pulapek": "trap",
    "wypasna": "advanced",
    "typowa": "ordinary",
    "zwykly": "ordinary",
    "legendarny": "epic",
    "budowa": "build",
    "budowy": "build",
    "przygoda": "adventure",
    "przygody": "adventure",
}


def in_english(text: str) -> str:
    """The text with those words in English, and all else as typed. Try it as a card's name first."""
    english = re.sub(r"[^\s!-@\[-`{-~×]+", lambda word: POLISH.get("".join(words(word[0])), word[0]), text)
    # Polish puts the type last: komnata pułapek is a Trap room.
    return english if english == text else re.sub(r"\broom (monster|trap)\b", r"\1 room", english)
