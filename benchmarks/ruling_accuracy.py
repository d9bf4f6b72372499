"""How often a question that names its cards gets the right ruling, a wrong one, or none.

python -m benchmarks.ruling_accuracy [--misses]    # the files that the reader is tuned on
python -m benchmarks.ruling_accuracy FILE          # new questions, written as cases: score them before reading them
"""

import shlex
import sys
import tomllib
from collections import defaultdict
from pathlib import Path

from bmref.api.ask import asked

FILES = sorted((Path(__file__).parent / "questions").glob("cards-*.toml"), key=lambda file: (len(file.name), file))
Answer = str | int


def labelled(file: Path) -> dict[str, Answer]:
    """Each question's answer: yes, no, a number, or "none" if it must get no ruling."""
    data = tomllib.loads(file.read_text("utf-8"))
    if "case" in data:
        return {shlex.split(case["run"])[1]: case["answer"] for case in data["case"]}
    return {**{question: word for word in ("yes", "no", "none") for question in data.get(word, [])}, **data["numbers"]}


def outcome(question: str, wanted: Answer) -> str:
    """A judge's call, or any other unclear ruling, counts as none."""
    ruling = asked(question, None, None, None, brief=True).ruling
    if ruling is None or ruling.verdict == "unclear":
        return "right" if wanted == "none" else "no ruling"
    return "right" if wanted == (ruling.verdict if ruling.number is None else ruling.number) else "wrong"


def score(file: Path) -> dict[str, list[str]]:
    """The questions, by outcome."""
    outcomes = defaultdict(list)
    for question, wanted in labelled(file).items():
        outcomes[outcome(question, wanted)].append(question)
    return outcomes


def report(files: list[Path], *, misses: bool) -> None:
    print("file, tuned on, questions, right, no ruling, wrong")
    for file in files:
        outcomes = score(file)
        counts = [len(outcomes[name]) for name in ("right", "no ruling", "wrong")]
        cells = [file.name, "yes" if file.resolve() in FILES else "no", sum(counts), *counts]
        print(f"| {' | '.join(map(str, cells))} |")
        for name in ("wrong", "no ruling") if misses else ():
            print("".join(f"  {name}: {question}\n" for question in outcomes[name]), end="")


if __name__ == "__main__":
    given = [Path(argument) for argument in sys.argv[1:] if argument != "--misses"]
    report(given or FILES, misses="--misses" in sys.argv)
