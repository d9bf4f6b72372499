"""Questions in a player's own words."""

from collections.abc import Sequence
from typing import Any

import msgspec

from bmref.api.ask_table import about_a_player, table_if_readable, with_its_game
from bmref.api.options import Options, read_game
from bmref.engine.verdict import Verdict
from bmref.errors import BadInput
from bmref.find.ask import Answers, OracleRuling, check_question, quote_answers
from bmref.find.reading import OracleQuestion, read_for_oracle
from bmref.model.asking import Settings
from bmref.model.command import command
from bmref.store.database import with_library
from bmref.store.library import Library


def ask(
    question: str, *, players: int | None = None, edition: str | None = None, sets: str | Sequence[str] | None = None
) -> Answers:
    """The best few quotations from the reference; none if the question is not about the rules.

    A question that names its cards also gets the oracle's `ruling`. The options describe the game at hand, and the
    question's own words win over them. The remembered table gives what they leave out.

    >>> ask("can Robobas be built next to Spike").ruling.verdict
    'no'
    """
    check_question(question)

    def answer(library: Library) -> Answers:
        table = table_if_readable()
        options = with_its_game(library, Options(players=players, edition=edition, sets=sets), table)
        settings = read_settings(library, options)
        answers = quote_answers(library, question, settings)
        try:
            read = about_a_player(library, question, table) or read_for_oracle(question, library.ask, settings)
            if read is None:
                return answers
            ruling = as_ruling(read, put_to_oracle(read))
        except BadInput:  # it was read as a board that cannot be, such as one with a room that is both kinds
            return answers
        return msgspec.structs.replace(answers, ruling=ruling, command=ruling.command)

    return with_library(answer)


def read_settings(library: Library, options: Options) -> Settings:
    """The one place where the game at hand comes in."""
    game = read_game(library, options)
    edition = None if "edition" in game.guessed else game.edition
    return Settings(game.players, edition, tuple(card_set.code for card_set in game.sets))


def put_to_oracle(read: OracleQuestion) -> Verdict:
    from bmref.api import can

    options: dict[str, Any] = {fact: int(v) if fact in _NUMBERS else v for fact, v in read.facts.items()}
    if "for" in options:
        options["who"] = options.pop("for")
    line, at = read.line or None, read.at or None
    match read.ask:
        case "build":
            return can.can_build(read.card, line, at, **options)
        case "promote":
            return can.can_promote(line, at, **options)
        case "activate":
            return can.can_activate(read.card, line, **options)
        case "cast":
            return can.can_cast(read.card, **options)
        case "include":
            return can.can_include(read.card, **options)
        case _:
            return can.can_combine(*options.pop("sets").split(","), **options)


_NUMBERS = ("players", "coins", "level")


def as_ruling(read: OracleQuestion, verdict: Verdict) -> OracleRuling:
    fields = {name: getattr(verdict, name) for name in Verdict.__struct_fields__}
    return OracleRuling(**fields, command=_command(read), reading=read.reading)


def _command(read: OracleQuestion) -> str:
    options = {"dungeon": read.line, "at": read.at, **read.facts}
    named = [] if read.ask == "promote" else [read.card]
    if read.ask == "combine":
        named = options.pop("sets").split(",")
    given = [part for option, value in options.items() if value for part in (f"--{option}", value)]
    return command("can", read.ask, *named, *given)
