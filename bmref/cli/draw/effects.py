"""The phrases for an owner's effects."""

from itertools import groupby

from bmref.api.effects import Effects, Wording
from bmref.cli.screen import Screen

_EACH = "for each "


def effects(screen: Screen, found: Effects) -> None:
    screen.say("Write these under effect, or under effect1 to effect3 for a miniboss's levels. They combine:")
    screen.gap()
    screen.say("once a turn, when a hero dies here: draw a spell and gain 1 coin", "name", "  ")
    screen.gap()
    screen.say(
        'Before the colon go a moment, a limit, a price and a condition, if any. After it, "and" joins effects, and '
        '"or" offers a choice. A ; starts another ability. In brackets is a real card that does the same, though '
        "perhaps at another moment or price. A list of other words is given once, and holds wherever they come again."
    )
    listed: set[tuple[str, ...]] = set()
    for wordings, heading, title in ((found.effects, "{}", "{}"), (found.leads, "Before the colon: {}", "{}: ...")):
        for group, members in groupby(wordings, lambda wording: wording.group):
            screen.heading(heading.format(group))
            for wording in members:
                _one(screen, wording, title.format(wording.phrase), listed)
    screen.gap()
    screen.say("A Spell and a Level Three are always used by choice. A boss's effect starts when it levels up.")
    screen.say('For an ability that is used, but changes nothing that bmref follows, write "use: none".')
    screen.command('bmref add Negatron --effect2 "once a turn, pay 1 coin: +2 damage" --dry-run')


def _one(screen: Screen, wording: Wording, title: str, listed: set[tuple[str, ...]]) -> None:
    screen.say(title, "name")
    real = f" ({wording.card})" if wording.card and not title.startswith("like ") else ""
    screen.say(wording.means + real, lead="    ")
    for shown, choices in wording.choices.items():
        if choices not in listed:
            numbers = shown.lstrip("+-")[0].isdigit()
            others = f"{choices[0]} to {choices[-1]}" if numbers else ", ".join(c for c in choices if c != shown)
            screen.say(f'For "{shown}": {others}', "dim", "    ")
        listed.add(choices)
    if wording.endings:
        screen.say(f"You may add: {'; then '.join(_ending(each, listed) for each in wording.endings)}", "dim", "    ")


def _ending(choices: tuple[str, ...], listed: set[tuple[str, ...]]) -> str:
    if not choices[0].startswith(_EACH):
        return " or ".join(f'"{choice}"' for choice in choices)
    if choices in listed:
        return f'"{_EACH}..."'
    listed.add(choices)
    return f'"{_EACH}...", with one of {", ".join(choice.removeprefix(_EACH) for choice in choices)}'
