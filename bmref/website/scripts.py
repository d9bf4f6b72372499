"""The site's scripts: those written by hand, the compiled core, and its data."""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

import bmref.core
from bmref import paths
from bmref.core.cards.rules import Dispute, Rule, Source
from bmref.core.questions.ask.packed import packed
from bmref.store.data import read_phrases
from bmref.website.content import Content
from bmref.website.core_scripts import core_scripts


def script_files(content: Content) -> tuple[str, dict[str, bytes]]:
    """Their folder, and the files. The folder is named by their hash, so that no page can mix two builds."""
    scripts = {
        path.relative_to(paths.SITE).as_posix(): _without_comments(path)
        for path in sorted((paths.SITE / "js").rglob("*.js"))
    }
    scripts |= core_scripts()
    scripts |= {f"data/{name}.js": _as_script(part) for name, part in shipped_data(content).items()}
    folder = f"scripts/{hashlib.sha256(msgspec.json.encode(scripts)).hexdigest()[:10]}/"
    return folder, {folder + name: text.encode() for name, text in scripts.items()}


def _without_comments(script: Path) -> str:
    """Nor indents. A vendored script keeps its licence, and rjsmin would take spaces out of nested template strings."""
    text = script.read_text("utf-8")
    lines = (line.strip() for line in text.splitlines())
    return text if script.parent.name == "vendor" else "\n".join(line for line in lines if not line.startswith("//"))


def _as_script(part: dict[str, Any]) -> str:
    """A plain script, since a page opened from a file may not fetch."""
    text = json.dumps(part, separators=(",", ":")).replace("<", r"\u003c")
    bare_keys = "".join(re.split(r'"(?<=[{,]")([A-Za-z_]+)"(?=:)', text))
    return f"Object.assign(bmref.data, {bare_keys});\n"


def shipped_data(content: Content) -> dict[str, dict[str, Any]]:
    """What a `MemoryCatalogue` is made from, in parts, so that each page loads only those that it needs."""
    cards = content.cards.values()
    parts = {
        "cards": shipped_cards(content),
        "phrases": {"phrases": read_phrases(paths.DATA)},
        "names": {"names": {card.id: card.name_keys for card in cards}},
        "index": {"index": {key: "|".join(ids) for key, ids in content.index.items()}},
        "rulebook": {
            "chapters": content.chapters,
            "rules": {id: replace(rule, asked=(), example=None) for id, rule in content.rules.items()},
            "rulings": {ruling.id: ruling for ruling in content.rulings},
            "disputes": {id: replace(dispute, sides=(), readings=()) for id, dispute in content.disputes.items()},
            "terms": {term.name: term for term in content.terms},
        },
        "ask": {"ask": packed(content.ask)},
    }
    return _plain(parts)


def shipped_cards(content: Content) -> dict[str, Any]:
    """The part that the oracle needs."""
    citable = _citable(content)
    return _plain({
        "cards": [replace(card, rulings=(), sources=(), note=None) for card in content.cards.values()],
        "sets": list(content.sets.values()),
        "combinations": content.combinations,
        "sources": [Source(s.id, "", s.short, "", s.authority, "") for s in content.sources.values()],
        "cited_rules": {id: _as_cited(rule) for id, rule in content.rules.items() if id in citable},
        "cited_disputes": {id: _as_named(dispute) for id, dispute in content.disputes.items() if id in citable},
        "house": {point: answer.ruling for point, answer in content.house.items()},
    })  # fmt: skip


def _plain(values: dict[str, Any]) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(values), type=dict[str, Any])


def _as_cited(rule: Rule) -> Rule:
    return Rule(rule.id, "", "", rule.sources, number=rule.number, chapter=rule.chapter)


def _as_named(dispute: Dispute) -> Dispute:
    asked, default = dispute.house_question, dispute.house_default
    return Dispute(
        dispute.id, dispute.title, "", "", dispute.confidence, (), "", (), house_question=asked, house_default=default
    )


def _citable(content: Content) -> set[str]:
    """A verdict can cite only the rules and disputes that the engine, a set or a mix of sets names."""
    core = Path(bmref.core.__file__).parent
    engine = [path.read_text("utf-8") for part in ("play", "verdicts") for path in (core / part).rglob("*.py")]
    sets = msgspec.json.encode([content.sets, content.combinations]).decode()
    points = [id for id, dispute in content.disputes.items() if dispute.house_question]
    return {*re.findall(r'"([a-z0-9-]+)"', "".join([*engine, sets])), *points}
