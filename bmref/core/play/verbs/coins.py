"""Coins gained, paid, and passed between players. A seat that is None is an opponent who is not named."""

from bmref.core.cards import effects as verbs
from bmref.core.play.dungeon.counts import size
from bmref.core.play.unknowns.attempt import Attempt
from bmref.core.play.uses.events import announce
from bmref.core.table.effect import Effect


def change_coins(attempt: Attempt, seat: int | None, change: int | None) -> None:
    """A change that is unknown leaves the hoard unknown."""
    if seat is None or change == 0:
        return
    coins = attempt.table.seats[seat].coins
    if coins is not None:
        attempt.table = attempt.table.with_seat(seat, coins=None if change is None else max(0, coins + change))
    if change is None or change > 0:
        announce(attempt, "coins-gained", seat, seat)


def pass_coins(attempt: Attempt, payer: int | None, payee: int | None, number: int) -> None:
    change_coins(attempt, payer, -number)
    change_coins(attempt, payee, number)


def gain(attempt: Attempt, verb: verbs.GainCoins, effect: Effect) -> None:
    change_coins(attempt, effect.user, size(attempt.view(effect.seat), verb, effect).exact)


def hand_over(attempt: Attempt, verb: verbs.HandCoins, effect: Effect) -> None:
    number = size(attempt.view(effect.seat), verb, effect).exact or 0
    if verb.to == "you":
        pass_coins(attempt, effect.opponent, effect.user, number)
    else:
        pass_coins(attempt, effect.user, effect.opponent, number)


def swap(attempt: Attempt, verb: verbs.SwapHoards, effect: Effect) -> None:
    seats, you, other = attempt.table.seats, effect.user, effect.opponent
    if you is not None:
        attempt.table = attempt.table.with_seat(you, coins=None if other is None else seats[other].coins)
    if other is not None:
        attempt.table = attempt.table.with_seat(other, coins=None if you is None else seats[you].coins)
