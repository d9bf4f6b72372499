"""House rulings, from the words that name a disputed point and answer it."""

from collections.abc import Mapping
from typing import Literal

from bmref.core.cards.catalogue import Catalogue
from bmref.core.cards.rules import Dispute
from bmref.core.errors import BadInput
from bmref.core.table.game import House, HouseRuling
from bmref.core.words import did_you_mean, listing, name_key, words

Answer = Literal["yes", "no"]


def house_of(catalogue: Catalogue, rulings: Mapping[str, Answer], file: str = "house.json") -> House:
    """Each ruling with its question. One on a point that is no longer a judge's call has no effect."""
    disputes = catalogue.disputes_by_id(rulings) if rulings else {}
    for key in rulings:
        if key not in disputes and (near := did_you_mean(key[:100], (d.id for d in house_points(catalogue)), 0.8)):
            raise BadInput(f'{file} has a ruling on "{key}", which is no disputed point.{near} Mend it there.')
    return {id: HouseRuling(d.house_question, rulings[id]) for id, d in disputes.items() if d.house_question}


def read_rulings(catalogue: Catalogue, rulings: Mapping[str, str]) -> dict[str, Answer]:
    return {read_point(catalogue, dispute): read_answer(ruling) for dispute, ruling in rulings.items()}


def house_points(catalogue: Catalogue) -> list[Dispute]:
    return [dispute for dispute in catalogue.disputes() if dispute.house_question]


def read_point(catalogue: Catalogue, typed: str) -> str:
    named = next((d for d in catalogue.disputes() if name_key(d.id) == name_key(typed)), None)
    if named is None:
        points = [dispute.id for dispute in house_points(catalogue)]
        holding = [point for point in points if words(typed) and set(words(typed)) <= set(words(point))]
        near = f" Did you mean {listing(holding, 'or')}?" if holding else did_you_mean(typed[:100], points)
        raise BadInput(f'"{typed}" is no disputed point.{near} `bmref house` lists them.')
    if not named.house_question:
        raise BadInput(
            f'The oracle never says "Judge\'s call" on {named.id}, so it takes no house ruling. '
            f"`bmref disputes {named.id}` says how it is settled."
        )
    return named.id


def read_answer(typed: str) -> Answer:
    answers: dict[str, Answer] = {"yes": "yes", "y": "yes", "no": "no", "n": "no"}
    if answer := answers.get(str(typed).strip().lower()):
        return answer
    raise BadInput(f'A house ruling is yes or no, not "{typed}".')
