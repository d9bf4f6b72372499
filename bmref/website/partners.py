"""For "Works with": the cards of your own that help a card, or that it helps, as the engine finds them for pairs.

To keep the build quick, abilities that are alike in all that a scene reads share one scene.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import product

from bmref.core import Value
from bmref.core.cards import effects as verbs
from bmref.core.cards.card import Card
from bmref.core.questions.oracle.records import Records
from bmref.core.questions.pairs.meeting import Meeting
from bmref.core.questions.pairs.pair import RELATIONS, work_out
from bmref.core.questions.pairs.roles import ANY_ROOM, Role, misfit, roles_of
from bmref.core.questions.pairs.values import UNSAID, Piece, Relation

# By relation, and by whether the other card is bare: the words on the actor's page, and on the other's.
_REASONS: dict[tuple[Relation, bool], tuple[str, str]] = {
    ("damage", True): ("It can raise the damage of", "It can get more damage from"),
    ("damage", False): ("It makes more of", "It does more with"),
    ("trigger", True): ("It is set off when you build", "Building it can set off"),
    ("trigger", False): ("It can be set off by", "It can set off"),
}
# A whole sort of card is linked to, and not listed: its name, its query and its test. The narrow ones are first.
_SORTS: list[tuple[str, str, Callable[[Card], object]]] = [
    (
        "rooms with explorer treasure",
        "kind:room treasure:explorer",
        lambda c: c.room_type and "explorer" in (c.treasure or ()),
    ),
    ("Advanced rooms", "is:advanced", lambda card: card.advanced),
    (
        "ordinary Monster rooms",
        "type:monster is:ordinary",
        lambda card: card.room_type == "monster" and not card.advanced,
    ),
    ("Monster rooms", "type:monster", lambda card: card.room_type == "monster"),
    ("Trap rooms", "type:trap", lambda card: card.room_type == "trap"),
    ("rooms", "kind:room", lambda card: card.kind == "room"),
    ("Spells", "kind:spell", lambda card: card.kind == "spell"),
    ("minibosses", "kind:miniboss", lambda card: card.kind == "miniboss"),
]


class Partners(Value, frozen=True):
    reason: str
    cards: list[Card]
    sort: str = ""  # in place of the cards, where they are nearly all those of one sort
    query: str = ""


def _is_yours(role: Role) -> bool:
    """A Hero's text works against you, and some cards only against an opponent."""
    watches_opponents = any(trigger.whose == "opponents" for trigger in role.ability.triggers)
    return not (role.on_hero or watches_opponents or (role.ability.aim == "opponents" and role.card.kind != "spell"))


def _may_boost(role: Role) -> bool:
    lowers = role.has(verbs.NoDamage) or any(getattr(effect, "amount", 1) < 0 for effect in role.does)
    return (role.changes_damage and not lowers) or role.has(verbs.AlsoTraps, verbs.AddTreasure, verbs.DoubleTreasure)


def _as_booster(role: Role) -> object:
    return role.card.kind if role.bare else (role.card.kind, role.ability.when, role.ability.target, *role.does)


def _as_waiting(role: Role) -> object:
    return role.card.kind, role.ability.triggers, role.boosts_uncovered


def _as_cause(role: Role) -> object:
    causes = [effect for effect in role.does if isinstance(effect, verbs.SetOff | verbs.ExtraBuild)]
    does = (role.destroys, role.has(verbs.Kill) and role.rooms, role.has(verbs.GainCoins), *causes)
    cards = (role.has(verbs.Recover), role.ability.when == "from-hand" and role.card.room_type)
    return role.card.kind, role.bare, role.ability.triggers, role.ability.aim == "opponents", does, cards


def _fits(relation: Relation, actor: Role, other: Role) -> bool:
    """The sorts of room that the two abilities name do not rule out a yes."""
    if actor.card is other.card:
        return False
    if relation == "damage":
        doubles_nothing = actor.has(verbs.DoubleDamage) and other.card.damage == 0
        return not (other.bare and (doubles_nothing or misfit(actor.rooms, other.card)))
    watched = actor.ability.triggers[0].rooms or ANY_ROOM
    if other.bare or other.destroys == verbs.HERE:
        return not misfit(watched, other.card)
    is_victim = watched == verbs.HERE and "destroyed" in actor.events
    return not (is_victim and other.destroys and misfit(other.destroys, actor.card))


def _might_help(relation: Relation, actor: Role, other: Role) -> bool:
    """A player has one boss, and only a Spell is cast."""
    if actor.card.kind == other.card.kind == "boss" or ("cast" in actor.events and other.card.kind != "spell"):
        return False
    return RELATIONS[relation][0](actor, other)


def _grouped(roles: Iterable[Role], key: Callable[[Role], object]) -> list[list[Role]]:
    groups: dict[object, list[Role]] = defaultdict(list)
    for role in roles:
        groups[key(role)].append(role)
    return list(groups.values())


class PartnerLists:
    def __init__(self, records: Records, cards: list[Card]) -> None:
        self.records, self.cards = records, cards
        self.lists: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        self.sorts = [(name, query, {card.id for card in cards if test(card)}) for name, query, test in _SORTS]
        roles = [role for card in cards for role in roles_of(Piece(card)) if _is_yours(role)]
        boosted = [role for role in roles if role.changes_damage or (role.bare and role.card.kind == "room")]
        self._find("damage", _grouped(filter(_may_boost, roles), _as_booster), _grouped(boosted, _as_booster))
        waiting = [role for role in roles if role.ability.triggers]
        self._find("trigger", _grouped(waiting, _as_waiting), _grouped(roles, _as_cause))

    def _find(self, relation: Relation, actors: list[list[Role]], others: list[list[Role]]) -> None:
        for alike, others_alike in product(actors, others):
            if not _might_help(relation, alike[0], others_alike[0]):
                continue
            pairs = [(actor, other) for actor, other in product(alike, others_alike) if _fits(relation, actor, other)]
            if pairs and self._helps(relation, *pairs[0]):
                on_actor, on_other = _REASONS[relation, others_alike[0].bare]
                for actor, other in pairs:
                    self.lists[actor.card.id][on_actor].add(other.card.id)
                    self.lists[other.card.id][on_other].add(actor.card.id)

    def _helps(self, relation: Relation, actor: Role, other: Role) -> bool:
        finding = work_out(Meeting(self.records, relation, actor, other, UNSAID))
        return finding is not None and finding.verdict == "yes" and (relation == "trigger" or finding.change > 0)

    def of(self, card: Card) -> list[Partners]:
        return [self._partners(reason, ids) for reason, ids in self.lists[card.id].items()]

    def _partners(self, reason: str, ids: set[str]) -> Partners:
        for name, query, members in self.sorts:
            if ids <= members and len(ids) > 0.8 * len(members):
                return Partners(reason, [], name, query)
        return Partners(reason, [card for card in self.cards if card.id in ids])
