"""card, search and sets."""

from typing import Annotated

from typer import Argument, Option

import bmref
from bmref.cli import complete
from bmref.cli.draw import cards as draw
from bmref.cli.reply import Reply, answers, joined


@answers
def card(name: Annotated[list[str], Argument(autocompletion=complete.cards, help="Names or numbers.")]) -> Reply:
    """Show cards, from their numbers or half-remembered names.

    \b
    bmref card ligers den
    bmref card rmb 25
    bmref card Draculord Scott
    """
    found = bmref.card(" ".join(name))
    return Reply(found, draw.looked_up, int(not found.cards))


@answers
def search(
    query: Annotated[list[str], Argument(autocompletion=complete.query, help="Words, and field:value terms.")],
    sort: Annotated[
        str | None, Option(metavar="FIELD", autocompletion=complete.sorts, help="Such as name, damage or -xp.")
    ] = None,
    sets: Annotated[
        str | None,
        Option(
            metavar="A,B", envvar="BMREF_SETS", autocompletion=complete.sets, help="The sets in play, for is:playing."
        ),
    ] = None,
) -> Reply:
    """Find cards by words and fields.

    All terms must hold. Fields: name, text, subtitle, set, kind, type, treasure, phase, when, does, is, has,
    damage, xp, health, copies, players, icons, level. Join terms with "or", group them in parentheses, and
    negate one with - or "not". A comma means either value. damage:3+ means "damage>=3" and needs no quotes.

    \b
    bmref search goblin
    bmref search thief boss
    bmref search kind:room treasure:mage damage:3+ --sort damage
    bmref search "set:base,vov -kind:hero"
    bmref search text:draw-a-spell
    """
    found = bmref.search(joined(query), sort=sort, sets=sets)
    return Reply(found, draw.searched, int(not found.cards))


@answers
def sets(
    name: Annotated[
        list[str] | None, Argument(metavar="[SET]", autocompletion=complete.sets, help="A code or title.")
    ] = None,
) -> Reply:
    """Show each box, how much of it is known, and how sets combine.

    \b
    bmref sets
    bmref sets vault
    """
    from bmref.cli.draw.sets import sets

    return Reply(bmref.sets(" ".join(name) if name else None), sets)
