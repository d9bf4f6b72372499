"""The checks on what an ability does. They refuse any effect that the engine would pass over or misread."""

from collections.abc import Iterator

from bmref.model import effects as verbs
from bmref.model.ability import Ability
from bmref.model.card import CardFacts

FROM_OWN_ROOM = ("here", "others", "neighbours", "left", "right")
_ON_A_HERO = (verbs.AddHealth, verbs.Hurt, verbs.Kill, verbs.MoveHero)
# Every instant verb heeds `provided`. Of those that last, only these do.
_CONDITIONAL = verbs.Instant | verbs.AddDamage | verbs.DoubleDamage | verbs.NoDamage | verbs.AddHealth | verbs.Forbid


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
    counts_number = any(isinstance(effect, verbs.Measured) and effect.per == "number" for effect in ability.does)
    if (counts_number or ability.die or ability.pays.any_coins) and not ability.number:
        yield "number: say what the number is"
    for n, effect in enumerate(ability.does):
        for fault in (*_moment(ability, effect), *_reach(card, ability, effect), *_values(effect)):
            yield f"does[{n}].{fault}"


def _has_room(card: CardFacts, ability: Ability) -> bool:
    return card.kind in ("room", "miniboss") and ability.when != "from-hand"


def _moment(ability: Ability, effect: verbs.Effect) -> Iterator[str]:
    if isinstance(effect, verbs.Outside):
        return
    if ability.when == "triggered" and not (ability.on or ability.declared):
        yield "verb: nothing sets it off without `on`"
    # An ongoing ability may take coins from an opponent, whose use names it.
    if ability.ongoing and isinstance(effect, verbs.Instant) and not isinstance(effect, verbs.GainCoins):
        yield "verb: it happens once, but the ability is ongoing"


def _reach(card: CardFacts, ability: Ability, effect: verbs.Effect) -> Iterator[str]:
    """The rooms and the Hero that it acts on must be ones that the ability has."""
    to = getattr(effect, "to", None)
    where = to.where if isinstance(to, verbs.Rooms) else to
    heroes = effect.heroes if isinstance(effect, _ON_A_HERO) else "one" if isinstance(effect, verbs.SkipNext) else None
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


def _values(effect: verbs.Effect) -> Iterator[str]:
    if effect.provided and not isinstance(effect, _CONDITIONAL):
        yield "provided: this verb takes no condition"
    if isinstance(effect, verbs.LuredBy) and bool(effect.treasure) == bool(effect.count):
        yield "treasure: give it or `count`, one of the two"
    if isinstance(effect, verbs.AddTreasure) and effect.treasure and effect.picked:
        yield "treasure: give it or `picked`, not both"
