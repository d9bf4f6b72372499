"""Players in the order of their bosses' XP."""

from collections.abc import Sequence
from itertools import combinations

from msgspec.structs import replace

from bmref.core.table.game import House
from bmref.core.table.seat import Boss
from bmref.core.verdicts.findings import relies_on, say
from bmref.core.verdicts.messages import Message
from bmref.core.verdicts.verdict import settled


def by_xp(bosses: Sequence[Boss | None], rule: str, house: House) -> tuple[list[int] | None, list[Message]]:
    """Indexes into `bosses`, highest XP first; None, with the reason, if that order cannot be told."""
    if len(bosses) < 2:
        return list(range(len(bosses))), []
    cards = [boss.card for boss in bosses if boss]
    doubts = [say("boss-missing")] if len(cards) < len(bosses) else []
    doubts += [say("xp-unknown", card) for card in cards if card.xp is None]
    for one, other in combinations(cards, 2):
        if one.xp is not None and one.xp == other.xp:
            doubts.append(settled(say("equal-xp", one, xp=one.xp), house))
    findings = [replace(doubt, rule=rule) for doubt in doubts]
    findings += [finding for card in cards for finding in relies_on(card, "xp")]
    if any(doubt.status != "yes" for doubt in doubts):
        return None, findings
    # Of equal XP, the house has ruled that the earlier seat is the higher, or the later one.
    places = list(range(len(cards)))
    if "equal-xp" in house and house["equal-xp"].ruling == "no":
        places.reverse()
    return sorted(places, key=lambda place: -(cards[place].xp or 0)), findings
