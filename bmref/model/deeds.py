"""What cards do, in the broad terms that a player looks for: the values of `does:` in a search."""

import re

from bmref.model import Value
from bmref.model import effects as e
from bmref.model.ability import Ability
from bmref.model.card import Card


class Deed(Value, frozen=True):
    label: str
    verbs: tuple[type[e.Verb], ...] = ()
    outside: str | None = None  # the sort of `outside` effect that does it too
    wording: str | None = None  # a pattern for the abilities whose effects do not tell


DEEDS = {
    "damage": Deed("Damage", (e.AddDamage, e.DoubleDamage, e.NoDamage, e.Hurt), wording=r"\bgets .* damage"),
    "kill": Deed("Kills a Hero", (e.Kill,), wording=r"^Kill\b"),
    "health": Deed("A Hero's Health", (e.AddHealth,), wording=r"\bhealth equals\b"),
    "move": Deed("Moves a Hero", (e.MoveHero, e.Summon), wording=r"\b(returns|goes back) to .* entrance"),
    "skip": Deed("Skips rooms", (e.Skip, e.SkipNext), wording=r"\bskips\b"),
    "lure": Deed("Changes luring", (e.LuredBy, e.Summon), wording=r"\b(luring|lures|Bait phase)\b"),
    "treasure": Deed("Treasure", (e.AddTreasure, e.SetTreasure, e.DoubleTreasure), wording=r"\bdisregard .* icons\b"),
    "build": Deed("Changes building", (e.ExtraBuild, e.WaiveMatch, e.Bar), "build", r"\bmay build\b"),
    "promote": Deed("Promotes", (e.FreePromotion, e.StartLevel)),
    "destroy": Deed("Destroys a room", (e.Destroy,), wording=r"\bdestroy"),
    "sacrifice": Deed("Costs a room"),
    "deactivate": Deed("Deactivates", (e.Deactivate,)),
    "swap": Deed("Swaps rooms", (e.Reverse,), wording=r"\brooms in any order\b"),
    "repeat": Deed("Repeats an ability", (e.SetOff,)),
    "silence": Deed("Stops abilities", (e.Silence, e.IgnoreText, e.Forbid)),
    "cancel": Deed("Cancels a Spell", (e.Cancel,)),
    "coins": Deed("Gains or moves coins", outside="coins"),
    "spend": Deed("Costs coins"),
    "heal": Deed("Heals a Wound", (e.Heal,), wording=r"^Heal\b"),
    "score": Deed("Changes a score", (e.AddScore, e.Heal), "score"),
    "items": Deed("Handles Items", outside="items", wording=r"\bItems?\b"),
    "draw": Deed("Draws cards", outside="draw", wording=r"\bdraw\b"),
    "discard": Deed("Discards cards", outside="discard"),
    "recover": Deed("Recovers cards", outside="recover"),
    "steal": Deed("Steals cards", outside="steal"),
}


def deeds(card: Card) -> list[str]:
    done = {deed for ability in card.abilities for deed in _deeds(ability)}
    return [deed for deed in DEEDS if deed in done]


def _deeds(ability: Ability) -> set[str]:
    outside = {effect.what for effect in ability.does if isinstance(effect, e.Outside)}
    # "score" stands for anything that happens to a Hero outside a dungeon, so the wording has to say what.
    untold = not ability.does or "score" in outside
    done = {
        name
        for name, deed in DEEDS.items()
        if ability.has(*deed.verbs)
        or deed.outside in outside
        or (untold and deed.wording and re.search(deed.wording, ability.effect))
    }
    for effect in ability.does:
        if isinstance(effect, e.GainCoins):
            done.add("coins" if effect.amount > 0 else "spend")
        elif isinstance(effect, e.AddTokens) and effect.token == "counter":
            done.add("damage")
    if ability.pays.destroy:
        done.add("sacrifice")
    if ability.coins or ability.pays.any_coins:
        done.add("spend")
    return done
