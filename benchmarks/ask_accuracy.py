"""How often `ask` is right, by style of question.

python -m benchmarks.ask_accuracy tuning --misses    # tune with these only
python -m benchmarks.ask_accuracy held-out           # report these; their misses are never listed
"""

import sys
import tomllib
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import bmref
from benchmarks import ruling_accuracy
from bmref.core.questions.ask.quoting import Quotation

QUESTIONS = Path(__file__).parent / "questions"
# The files with no style hold short questions that were written from the rules alone.
ON_TOPIC = ("terse", "sentence", "story", "all three", "card", "from the rules")
OFF_TOPIC = {"off-topic": "in the game's words", "from the rules": "on anything"}


def questions(part: str) -> list[dict[str, Any]]:
    files = sorted(QUESTIONS.glob(f"{part}*.toml"))
    return [question for file in files for question in tomllib.loads(file.read_text("utf-8"))["question"]]


def wanted_by(question: dict[str, Any]) -> set[str]:
    """The rules and cards that answer it; none if it is off topic."""
    return {*question["rules"], *question.get("cards", ())}


def points_to(answer: Quotation, wanted: set[str]) -> bool:
    return not wanted.isdisjoint((*answer.rules[:3], *answer.cards[:3]))


def measure(part: str, *, misses: bool = False) -> list[str]:
    """The rows of the manual's two tables."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for question in questions(part):
        found = bmref.ask(question["text"])
        wanted = wanted_by(question)
        right = [points_to(answer, wanted) for answer in found.answers[:3]]
        first = any(right[:1])
        style = question.get("style", "from the rules")
        rows = [style] if wanted else [OFF_TOPIC[style]]
        if style in ON_TOPIC[:3]:
            rows.append("all three")
        for name in rows:
            counts[name].update(
                asked=1, first=first, three=any(right), sure=found.sure, sure_right=found.sure and first,
                nothing=not found.answers,
            )  # fmt: skip
        if misses and (not first if wanted else found.sure):
            print(f"{question['text']}\n  wanted {sorted(wanted)}, got {[answer.id for answer in found.answers]}")

    def row(name: str, *cells: tuple[str, str]) -> str:
        n = counts[name]
        shares = (f"{n[part]} ({n[part] / (n[whole] or 1):.0%})" for part, whole in cells)
        return f"| {name} | {n['asked']} | {' | '.join(shares)} |"

    on_topic = (("first", "asked"), ("three", "asked"), ("sure", "asked"), ("sure_right", "sure"), ("nothing", "asked"))
    return [
        *(row(name, *on_topic) for name in ON_TOPIC if name in counts),
        *(row(name, ("nothing", "asked"), ("sure", "asked")) for name in OFF_TOPIC.values()),
    ]


if __name__ == "__main__":
    chosen = sys.argv[1] if len(sys.argv) > 1 else "held-out"
    print("style, questions, right first, right in three, sure, right when sure, nothing; off topic: nothing, sure")
    print(*measure(chosen, misses="--misses" in sys.argv and chosen == "tuning"), sep="\n")
    ruling_accuracy.report(ruling_accuracy.FILES, misses="--misses" in sys.argv)
