"""What cards do, in the broad terms that a player looks for: the values of `does:` in a search."""

from bmref.core import Value
from bmref.core.cards import effects as e
from bmref.core.cards.ability import Ability
from bmref.core.cards.card import Card


class Deed(Value, frozen=True):
    label: str
    verbs: tuple[type[e.Verb], ...] = ()


DEEDS = {
    "damage": Deed("Damage", (e.AddDamage, e.DoubleDamage, e.NoDamage, e.Hurt)),
    "kill": Deed("Kills a Hero", (e.Kill,)),
    "health": Deed("A Hero's Health", (e.AddHealth,)),
    "move": Deed("Moves a Hero", (e.MoveHero, e.Hold)),
    "skip": Deed("Skips rooms", (e.Skip, e.SkipNext)),
    "lure": Deed("Changes luring", (e.LuredBy, e.Summon)),
    "treasure": Deed("Treasure", (e.AddTreasure, e.SetTreasure, e.DoubleTreasure, e.HideTreasure)),
    "build": Deed("Changes building", (e.ExtraBuild, e.WaiveMatch, e.Bar, e.Poach)),
    "promote": Deed("Promotes", (e.FreePromotion, e.StartLevel)),
    "destroy": Deed("Destroys a room", (e.Destroy,)),
    "sacrifice": Deed("Costs a room"),
    "deactivate": Deed("Deactivates", (e.Deactivate,)),
    "swap": Deed("Swaps rooms", (e.Reverse, e.Rearrange)),
    "repeat": Deed("Repeats an ability", (e.SetOff,)),
    "silence": Deed("Stops abilities", (e.Silence, e.IgnoreText, e.Forbid)),
    "cancel": Deed("Cancels a Spell", (e.Cancel, e.Toll)),
    "coins": Deed("Gains or moves coins", (e.HandCoins, e.SwapHoards, e.Poach)),
    "spend": Deed("Costs coins"),
    "heal": Deed("Heals a Wound", (e.Heal,)),
    "score": Deed("Changes a score", (e.AddScore, e.ScoreHero)),
    "items": Deed("Handles Items", (e.TakeItem, e.KeepItems)),
    "draw": Deed("Draws cards", (e.Draw,)),
    "discard": Deed("Discards cards", (e.Discard,)),
    "recover": Deed("Recovers cards", (e.Recover,)),
    "steal": Deed("Steals cards", (e.Steal,)),
}


def deeds(card: Card) -> list[str]:
    done = {deed for ability in card.abilities for deed in _deeds(ability)}
    return [deed for deed in DEEDS if deed in done]


def _deeds(ability: Ability) -> set[str]:
    done = {name for name, deed in DEEDS.items() if ability.has(*deed.verbs)}
    for verb in ability.does:
        if isinstance(verb, e.GainCoins):
            done.add("coins" if verb.amount > 0 else "spend")
        elif isinstance(verb, e.AddTokens) and verb.token == "counter":
            done.add("damage")
        elif isinstance(verb, e.TakeHero) and verb.to:
            done |= {"move"} if verb.to == "entrance" else set()
            done |= {"score"} if (verb.source, verb.to) != ("town", "entrance") else set()
            done |= {"kill"} if (verb.source, verb.to) == ("town", "souls") else set()
        elif isinstance(verb, e.Discard) and verb.redraw:
            done.add("draw")
        elif isinstance(verb, e.CopyBoss) and verb.what == "treasure":
            done.add("treasure")
    if ability.pays.destroy:
        done.add("sacrifice")
    if ability.coins or ability.pays.any_coins:
        done.add("spend")
    return done
