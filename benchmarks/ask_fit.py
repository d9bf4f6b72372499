"""Fits the two tests of `ask/rank.py` on the tuning questions. Run it after a change to ranking, slang or rules.

python -m benchmarks.ask_fit
"""

import math

from benchmarks.ask_accuracy import points_to, questions, wanted_by
from bmref.core.questions.ask import rank
from bmref.core.questions.ask.index import Settings
from bmref.core.questions.ask.question import read_question
from bmref.core.questions.ask.quoting import quote
from bmref.store.database import with_library
from bmref.store.library import Library

ROUNDS, STEP, SHRINK = 1500, 0.5, 0.0005
# How likely a question must be to pass each test. A rules question that gets nothing is the worse mistake.
# The phrasings have learnt from these questions, so a fresh one is right less often than the fit says.
ON_TOPIC_CHANCE, SURE_CHANCE = 0.3, 0.85
STRANGE_WORD = "zzzz"

Example = tuple[dict[str, float], bool]


def fit(examples: list[Example], names: list[str], chance: float) -> dict[str, float]:
    """A logistic regression, moved so that it passes zero at this chance."""
    means = {name: sum(signs[name] for signs, _ in examples) / len(examples) for name in names} | {"start": 0}
    rows = [([signs[name] - means[name] for name in names], truth) for signs, truth in examples]
    spreads = [math.sqrt(sum(row[at] ** 2 for row, _ in rows) / len(rows)) for at in range(len(names))]
    weights = [0.0] * len(names)
    for _ in range(ROUNDS):
        errors = [1 / (1 + math.exp(-sum(map(float.__mul__, weights, row)))) - truth for row, truth in rows]
        for at, spread in enumerate(spreads):
            slope = sum(error * row[at] for error, (row, _) in zip(errors, rows, strict=True)) / len(rows)
            weights[at] -= STEP * (slope / spread**2 + SHRINK * weights[at])
    fitted = dict(zip(names, weights, strict=True))
    fitted["start"] -= sum(fitted[name] * means[name] for name in names) + math.log(chance / (1 - chance))
    return {name: round(weight, 2) for name, weight in fitted.items()}


def main(library: Library) -> None:
    def measures(text: str) -> tuple[list[str], dict[str, float]]:
        return rank.measures(read_question(text, library.ask), library.ask, Settings())

    on_topic: list[Example] = []
    right: list[Example] = []
    for at, question in enumerate(questions("tuning")):
        best, signs = measures(question["text"])
        wanted = wanted_by(question)
        on_topic.append((signs, bool(wanted)))
        right.append((signs, any(points_to(answer, wanted) for answer in quote(library, best[:1]))))
        # The slang has learnt most words of these questions, but a fresh one will often have a word that it has not.
        if wanted and at % 2:
            on_topic.append((measures(f"{STRANGE_WORD} {question['text']}")[1], True))
    print("ON_TOPIC =", fit(on_topic, list(rank.ON_TOPIC), ON_TOPIC_CHANCE))
    print("SURE =", fit(right, list(rank.SURE), SURE_CHANCE))


if __name__ == "__main__":
    with_library(main)
