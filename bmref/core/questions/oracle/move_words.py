"""A move in the words of its command, before any of them is looked up."""

import re
from typing import Literal

from bmref.core import Value
from bmref.core.cards.catalogue import Catalogue
from bmref.core.command import command
from bmref.core.words import name_key

Verb = Literal["build", "promote", "destroy", "use", "run", "town", "bait", "next"]
_PLACE = r"(?i)(?:on|onto|over|at|in) (?:slot |an? )?(.+?)(?: slot)?|(new|[1-5])"
_COUNT = r"(?i)(coin|soul|wound|spell)s?:? ?([-+]?[0-9]{1,9})|([-+]?[0-9]{1,9}) (coin|soul|wound|spell)s?"


class MoveWords(Value, frozen=True):
    verb: Verb
    who: str = ""  # the player whose dungeon it is about
    what: str = ""  # the card that is built, or the use
    at: str | None = None
    heroes: tuple[str, ...] = ()  # those who run, or who come to town
    uses: tuple[str, ...] = ()  # those made during a run
    phase: str | None = None
    remove: bool = False  # the Heroes leave town, as a correction
    heroes_out: bool = False
    anyway: bool = False

    def command(self) -> str:
        """To paste into a shell."""
        heroes = [word for hero in self.heroes for word in (["--hero", hero] if self.verb == "run" else [hero])]
        options = [("--at", self.at), *(("--use", use) for use in self.uses), ("--phase", self.phase)]
        flags = [("--remove", self.remove), ("--heroes-out", self.heroes_out), ("--anyway", self.anyway)]
        return command(
            "table",
            self.verb,
            *(word for word in (self.who, self.what) if word),
            *heroes,
            *(word for option in options if option[1] for word in option),
            *(flag for flag, given in flags if given),
        )


def card_and_place(catalogue: Catalogue, text: str) -> tuple[str, str | None]:
    """What is built, and where: "Robobas on Dark Altar", "Open Grave 2". A name may itself hold such a word."""
    said = text.split()
    whole = [size for size in range(len(said), 0, -1) if catalogue.cards_by_key(name_key(" ".join(said[:size])))]
    for size in range(whole[0] if whole else 1, len(said)):
        if placed := re.fullmatch(_PLACE, " ".join(said[size:])):
            return " ".join(said[:size]), placed[1] or placed[2]
    return text, None


def count_options(text: str) -> list[str]:
    """The options of `table set` for words such as "coins 4 1 soul". There are none if it says anything else."""
    if re.sub(_COUNT, "", text).strip(" ,"):
        return []
    counts = [(found[1] or found[4], found[2] or found[3]) for found in re.finditer(_COUNT, text)]
    return [word for noun, number in counts for word in (f"--{noun.lower()}s", number)]
