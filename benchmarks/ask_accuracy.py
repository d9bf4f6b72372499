"""How often `ask` offers a right rule among its first three answers.

python benchmarks/ask_accuracy.py tuning --misses    # tune with this set only
python benchmarks/ask_accuracy.py held-out           # report this one; its misses are never listed
"""

import sys
import tomllib
from pathlib import Path

import bmref

QUESTIONS = Path(__file__).parent / "questions"


def measure(name: str, *, misses: bool = False) -> dict[str, tuple[int, int]]:
    questions = tomllib.loads((QUESTIONS / f"{name}.toml").read_text("utf-8"))["question"]
    results: dict[str, list[bool]] = {}
    for question in questions:
        answers, wanted = bmref.ask(question["text"]).answers[:3], set(question["rules"])
        if wanted:
            outcomes = {
                "a right rule, or a ruling, term or dispute that cites one, in the first three": any(
                    wanted.intersection(answer.rules[:3]) for answer in answers
                ),
                "the right rule itself in the first three": any(
                    answer.kind == "rule" and answer.rules[0] in wanted for answer in answers
                ),
                "right in the first answer": any(wanted.intersection(a.rules[:3]) for a in answers[:1]),
            }
        else:
            outcomes = {"off-topic questions that get nothing": not answers}
        for label, right in outcomes.items():
            results.setdefault(label, []).append(right)
        if misses and not next(iter(outcomes.values())):
            print(f"{question['text']}\n  wanted {sorted(wanted)}, got {[a.rules[:1] or a.cards for a in answers]}")
    return {label: (sum(rights), len(rights)) for label, rights in results.items()}


if __name__ == "__main__":
    chosen = sys.argv[1] if len(sys.argv) > 1 else "held-out"
    for label, (right, total) in measure(chosen, misses="--misses" in sys.argv and chosen == "tuning").items():
        print(f"{right:>4} of {total} ({right / total:.1%})  {label}")
