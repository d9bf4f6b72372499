"""The index behind `ask`: BM25F weights, worked out once so that the CLI and the site only add them up."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator

from bmref.model.asking import Wording, pairs
from bmref.model.words import words
from bmref.store.reference import Reference

# How much a term counts in each field, and each kind of answer against a rule. Tuned on
# benchmarks/questions/tuning.toml.
FIELDS = {"title": 1.2, "asked": 1.0, "text": 1.0, "aside": 0.4}
KINDS = {"rule": 1.0, "ruling": 0.8, "term": 0.75, "dispute": 0.65}
PAIR = 0.4
SATURATION = 1.8
LENGTH = 0.5

Fields = dict[str, list[str]]
# By term: its rarity, and its weight in each answer ("rule:build-one").
Postings = dict[str, tuple[float, dict[str, float]]]


def ask_index(reference: Reference) -> tuple[dict[str, object], Postings]:
    wording = Wording.of(reference.slang)
    answers = {key: _count(fields, wording) for key, fields in _answers(reference)}
    lengths: dict[tuple[str, str], list[int]] = defaultdict(list)
    for key, fields in answers.items():
        for field, counts in fields.items():
            lengths[_kind(key), field].append(counts.total())
    usual = {key: sum(sizes) / len(sizes) or 1 for key, sizes in lengths.items()}

    found: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for key, fields in answers.items():
        for field, counts in fields.items():
            weight = FIELDS[field] / (1 - LENGTH + LENGTH * counts.total() / usual[_kind(key), field])
            for term, times in counts.items():
                found[term][key] += weight * times
    postings: Postings = {}
    for term, uses in sorted(found.items()):
        rarity = math.log(1 + (len(answers) - len(uses) + 0.5) / (len(uses) + 0.5))
        scale = rarity * (PAIR if " " in term else 1) * (SATURATION + 1)
        weights = {key: round(scale * KINDS[_kind(key)] * n / (n + SATURATION), 1) for key, n in uses.items()}
        postings[term] = (round(rarity, 1), weights)
    names = [*(term.name for term in reference.terms), *(s.name for s in reference.sets if s.category != "home-made")]
    topical = {term for name in names for term in wording.terms(words(name))} - set(
        wording.terms(list(reference.slang.plain))
    )
    return {"filler": sorted(wording.filler), "phrases": wording.phrases, "topical": sorted(topical)}, postings


def _kind(key: str) -> str:
    return key.partition(":")[0]


def _count(fields: Fields, wording: Wording) -> dict[str, Counter[str]]:
    counted: dict[str, Counter[str]] = {field: Counter() for field in fields}
    for field, texts in fields.items():
        for text in texts:
            terms = wording.terms(words(text))
            counted[field].update(terms + (pairs(terms) if field != "aside" else []))
    return counted


def _answers(reference: Reference) -> Iterator[tuple[str, Fields]]:
    for rule in reference.rules:
        aside = [rule.note or "", rule.example or ""]
        yield (
            f"rule:{rule.id}",
            {"title": [rule.title, rule.id], "asked": [*rule.asked], "text": [rule.text], "aside": aside},
        )
    for ruling in reference.rulings:
        yield f"ruling:{ruling.id}", {"asked": [ruling.question], "text": [ruling.answer]}
    for term in reference.terms:
        yield f"term:{term.name}", {"title": [*term.names], "text": [term.definition]}
    for dispute in reference.disputes:
        yield f"dispute:{dispute.id}", {"title": [dispute.title], "aside": [dispute.recommendation]}
