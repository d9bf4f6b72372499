"""The house rulings on this device, for the disputes page."""

from typing import Any

from bmref.core.page.device import Texts, as_text, house_rulings, open_house, to_store, with_rulings
from bmref.core.questions.oracle.house import Answer

__all__ = ["rule", "view"]


def view(texts: Texts, built: dict[str, Answer], points: list[str]) -> dict[str, Any]:
    rulings = house_rulings(texts, built)
    agreed = len([point for point in points if point in rulings])
    refused = "This browser will not store your house rulings." if "refused" in texts else ""
    warning = refused or open_house(texts, built).warning
    return {"rulings": rulings, "status": f"{agreed} of {len(points)} agreed. {warning}".strip()}


def rule(texts: Texts, built: dict[str, Answer], answers: dict[str, str]) -> Texts:
    """The texts to store, once each of these points has its answer: yes, no or open."""
    rulings = with_rulings(house_rulings(texts, built) | answers)
    return to_store(texts, "house", open_house(texts, built), as_text(rulings))
