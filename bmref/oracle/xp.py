"""Players in the order of their bosses' XP."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from bmref.model.dungeon import Boss
from bmref.oracle.verdict import Finding, relies_on


def by_xp(bosses: Sequence[Boss | None], rule: str) -> tuple[list[int] | None, list[Finding]]:
    """Indexes into `bosses`, highest XP first; None, with the reason, if that order cannot be told."""
    if len(bosses) < 2:
        return list(range(len(bosses))), []
    findings = list(_findings(bosses, rule))
    if any(finding.status != "warning" for finding in findings):
        return None, findings
    xp = [(boss and boss.card.xp) or 0 for boss in bosses]
    return sorted(range(len(bosses)), key=lambda index: -xp[index]), findings


def _findings(bosses: Sequence[Boss | None], rule: str) -> Iterator[Finding]:
    cards = [boss.card for boss in bosses if boss]
    if len(cards) < len(bosses):
        text = "XP decides this, and a dungeon has no boss. End its line with | BOSS, or with its XP: | 900."
        yield Finding("depends", rule, text, topic="the bosses' XP")
    for card in cards:
        yield from relies_on(card, "xp")
        if card.xp is None:
            text = f"XP decides this, and that of {card.label} is unknown. Write the number in its place."
            yield Finding("depends", rule, text, card.id, topic=f"the XP of {card.label}")
    for one, other in combinations(cards, 2):
        if one.xp is not None and one.xp == other.xp:
            text = f"XP decides this, but two bosses have {one.xp} XP. No source says which comes first."
            yield Finding("judge", rule, text, one.id, "tiebreak-xp", topic="equal XP, which no source covers")
