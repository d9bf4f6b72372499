"""Works out every pair of cards: how many crash, how many have a finding, and the slowest.

`python -m benchmarks.pairs 2000` takes a seeded sample of that many.
"""

import os
import random
import sys
import tempfile
import time
import traceback
from collections import Counter
from itertools import combinations_with_replacement

from bmref.core.questions.oracle.records import Records
from bmref.core.questions.pairs.pair import pair_of
from bmref.core.questions.pairs.values import Piece
from bmref.store.database import with_library
from bmref.store.library import Library


def measure(library: Library) -> int:
    records = Records(library)
    pairs = list(combinations_with_replacement(library.cards(), 2))
    if sys.argv[1:]:
        pairs = random.Random(0).sample(pairs, int(sys.argv[1]))
    counts: Counter[str] = Counter()
    times = []
    for first, second in pairs:
        started = time.process_time()
        try:
            pair = pair_of(records, Piece(first), Piece(second))
        except Exception:
            counts["crashes"] += 1
            print(f"{first.id} {second.id}: {traceback.format_exc(limit=-1)}")
            continue
        times.append((time.process_time() - started, f"{first.label} and {second.label}"))
        counts["pairs with a finding" if pair.findings else "unclear pairs" if pair.gaps else "unrelated pairs"] += 1
        counts.update(f"findings: {finding.relation}" for finding in pair.findings)
        counts.update(f"verdicts: {finding.verdict}" for finding in pair.findings)
    print(f"{len(pairs):>7} pairs\n{counts['crashes']:>7} crashes")
    for name, number in sorted(counts.items()):
        if name != "crashes":
            print(f"{number:>7} {name}")
    seconds, slowest = max(times)
    print(f"CPU time: {sum(took for took, _ in times):.0f} s in all; the slowest, {slowest}, {seconds * 1000:.0f} ms")
    return counts["crashes"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["BMREF_HOME"] = home
        sys.exit(1 if with_library(measure) else 0)
