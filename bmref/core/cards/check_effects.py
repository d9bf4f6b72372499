"""The checks on what an ability does. They refuse any effect that the engine would pass over or misread."""

from collections.abc import Iterator

from bmref.core.cards import effects as verbs
from bmref.core.cards.ability import Ability
from bmref.core.cards.card import CardFacts

FROM_OWN_ROOM = ("here", "others", "neighbours", "left", "right")
_ON_A_HERO = (verbs.AddHealth, verbs.Hurt, verbs.Kill, verbs.MoveHero)
# Every instant verb heeds `provided`. Of those that last, only these do.
_CONDITIONAL = (
    verbs.Instant | verbs.AddDamage | verbs.DoubleDamage | verbs.NoDamage | verbs.AddHealth | verbs.Forbid
    | verbs.AddScore | verbs.DelayEnd
)  # fmt: skip


def effect_faults(card: CardFacts, ability: Ability) -> Iterator[str]:
    """Each fault starts with the name of its field."""
    if ability.on and ability.when not in ("triggered", "always"):
        yield f"on: `{ability.when}` already says when"
    if ability.permanent and ability.when not in ("level-up", "cast"):
        yield "permanent: is for a Level Up or a Spell"
    if ability.hero == "target" and ability.target is None:
        yield 'target: hero = "target" needs one'
    if ability.hero == "here" and not _has_room(card, ability):
        yield "hero: this card is in no room"
    counts_number = any(isinstance(verb, verbs.Measured) and verb.per == "number" for verb in ability.does)
    if (counts_number or ability.die or ability.pays.any_coins) and not ability.number:
        yield "number: say what the number is"
    for n, verb in enumerate(ability.does):
        for fault in (*_moment(ability, verb), *_reach(card, ability, verb), *_values(verb)):
            yield f"does[{n}].{fault}"


def _has_room(card: CardFacts, ability: Ability) -> bool:
    return card.kind in ("room", "miniboss") and ability.when != "from-hand"


def _moment(ability: Ability, verb: verbs.AnyVerb) -> Iterator[str]:
    if isinstance(verb, verbs.Nothing):
        return
    if ability.when == "triggered" and not (ability.on or ability.declared):
        yield "verb: nothing sets it off without `on`"
    # An ongoing ability may take coins from an opponent, whose use names it.
    if ability.ongoing and isinstance(verb, verbs.Instant) and not isinstance(verb, verbs.HandCoins):
        yield "verb: it happens once, but the ability is ongoing"


def _reach(card: CardFacts, ability: Ability, verb: verbs.AnyVerb) -> Iterator[str]:
    """The rooms and the Hero that it acts on must be ones that the ability has."""
    to = getattr(verb, "to", None)
    where = to.where if isinstance(to, verbs.Rooms) else to
    heroes = verb.heroes if isinstance(verb, _ON_A_HERO) else "one" if isinstance(verb, verbs.SkipNext) else None
    # The further parts of a Spell share the choices made for its first.
    chooser = card.abilities[0] if card.kind == "spell" and not ability.choice else ability
    if (where == "target" or heroes == "in-target") and chooser.target is None:
        yield "to: the ability has no `target`"
    if where == "event" and not ability.triggers:
        yield "to: the ability has no event"
    if where in FROM_OWN_ROOM and not _has_room(card, ability):
        yield "to: this card is in no room"
    own_hero = ability.side == "hero" or (card.kind == "hero" and not ability.declared)
    if heroes == "one" and not (chooser.hero or own_hero):
        yield "heroes: the ability has no `hero`"


def _values(verb: verbs.AnyVerb) -> Iterator[str]:
    if verb.provided and not isinstance(verb, _CONDITIONAL):
        yield "provided: this verb takes no condition"
    if isinstance(verb, verbs.LuredBy) and sum(map(bool, (verb.treasure, verb.count, verb.picked, verb.by))) != 1:
        yield "treasure: give it, `count`, `picked` or `by`, one alone"
    if isinstance(verb, verbs.AddTreasure) and verb.treasure and verb.picked:
        yield "treasure: give it or `picked`, not both"
