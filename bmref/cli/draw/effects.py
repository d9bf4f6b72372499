"""The phrases for an owner's effects."""

from bmref.api.effects import Effects, Wording
from bmref.cli.screen import Screen


def effects(screen: Screen, found: Effects) -> None:
    screen.say(
        "Write these under effect, or under effect1 to effect3 for a miniboss's levels, with ; between several. "
        "In brackets is a real card that does the same, though perhaps at another moment or price."
    )
    screen.gap()
    for wording in found.effects:
        _one(screen, wording, wording.phrase)
    screen.heading("Before a phrase: when, and at what price")
    for wording in found.leads:
        _one(screen, wording, f"{wording.phrase}: ...")
    screen.gap()
    screen.say('Join what shares a moment or a price with "and": "destroy this room: gain 2 coins and draw a card".')
    screen.say("A Spell and a Level Three are always used by choice. A boss's effect starts when it levels up.")
    screen.say('For an ability that is used, but changes nothing that bmref follows, write "use: none".')
    screen.command('bmref add Negatron --effect2 "once a turn, pay 1 coin: +2 damage" --dry-run')


def _one(screen: Screen, wording: Wording, title: str) -> None:
    screen.say(title, "name")
    real = "" if title.startswith("like ") else f" ({wording.card})"
    screen.say(wording.means + real, lead="    ")
    for shown, choices in wording.choices.items():
        numbers = shown.lstrip("+-")[0].isdigit()
        others = f"{choices[0]} to {choices[-1]}" if numbers else ", ".join(c for c in choices if c != shown)
        screen.say(f'For "{shown}": {others}', "dim", "    ")
