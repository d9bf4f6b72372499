"""Questions that name their cards, for the tests of `ask` in the terminal and on the site."""

from random import Random

SHAPES = [
    "can {miniboss} be built next to {miniboss2}", "Can I build {room} on {room2}?", "can i put {miniboss} on {room}",
    "can I build {room} on top of a deactivated {room2}", "can I build {miniboss} on {room} with {miniboss2} on it",
    "is it legal to build {room} in a new slot", "can I cover {room} with {room2}", "can {room} go on a mage room",
    "can I put {miniboss} on {room} next to {miniboss2}", "can I promote {miniboss} at level 2", "can I cast {spell}",
    "can I promote {miniboss} the turn I built it", "can I cast {spell} {moment}", "can I use {room} {moment}",
    "can I use {miniboss} level 3 {moment}", "can I build {miniboss} {moment}", "can I use {boss} {moment}",
    "do we use {hero} with {players} players", "is {boss} allowed in a {players} player game", "do we use {room}",
    "can we mix base and {set} with {players} players", "can I play {set} alone",
    "can I build {miniboss} with no coins", "I built {room} on {room2}. Is that legal?",
    "It's the build phase. Can I play {spell}?", "{players} player game, can I be {boss}?",
    "is {miniboss} allowed to go beside {miniboss2}",
    "what does {room} do", "when can I cast {spell}", "can I build {room} on {room2} unless {spell} was cast",
]  # fmt: skip
MOMENTS = ["in the build phase", "during bait", "in the adventure phase", "between rooms", "at end of turn", "in setup"]
SETS = ["Vault of Villains", "crash landing", "The Next Level", "Tools of Hero-Kind"]
GAMES = [{}, {}, {"players": 3}, {"players": 6, "sets": ["BMA", "CRL"]}, {"edition": "2023"}]


def naming_cards(cards, count):
    """Each question, with the settings of its game. One name in ten has lost a letter."""
    random = Random(1)

    def name(kind):
        whole = random.choice([card.name for card in cards if card.kind == kind])
        at = random.randrange(len(whole))
        return whole[:at] + whole[at + 1 :] if random.random() < 0.1 else whole

    for at in range(count):
        parts = {kind + n: name(kind) for kind in ("room", "miniboss", "spell", "boss", "hero") for n in ("", "2")}
        parts |= {"moment": random.choice(MOMENTS), "players": random.randint(2, 6), "set": random.choice(SETS)}
        yield SHAPES[at % len(SHAPES)].format_map(parts), random.choice(GAMES)
