"""A verdict for each moment of the turn."""

from collections.abc import Callable

from msgspec.structs import replace

from bmref.core import Value, extend
from bmref.core.cards.ability import OPEN_PHASES, OpenPhase
from bmref.core.play.uses.allowed import in_phases
from bmref.core.table.game import Moment, Phase, Step
from bmref.core.verdicts.findings import phrase, unique
from bmref.core.verdicts.messages import Lean
from bmref.core.verdicts.messages.windows import WINDOWS, Window, asked_windows
from bmref.core.verdicts.verdict import BoardVerdict, Decision, Verdict, best


class WindowVerdict(Value, frozen=True):
    phase: Phase
    step: Step | None
    name: str
    rule: str
    verdict: Decision
    lean: Lean | None


class Timing(BoardVerdict, frozen=True, kw_only=True):
    """`phases` and `moments` tell of the whole turn, whichever phase was asked about."""

    phases: tuple[OpenPhase, ...] = ()
    moments: tuple[WindowVerdict, ...] = ()


def timed(judge: Callable[[Window], Verdict], turn: Moment, also: tuple[Window, ...] = (), card: str = "") -> Timing:
    """`also` are closed windows that will do too, where no step is asked about. `card` is the one that is used."""
    verdicts = {found: judge(found) for found in WINDOWS}
    closed = [found for found in also if turn.step is None and turn.phase in (None, found.phase)]
    asked = [verdicts[found] for found in (*asked_windows(turn), *closed)]
    overall = _without_wrong_moments(best(asked), asked, card)
    phases = tuple(p for p in OPEN_PHASES if any(w.phase == p and v.verdict == "yes" for w, v in verdicts.items()))
    headline = overall.headline
    if overall.verdict == "yes" and phases and not turn.phase:
        headline = phrase("headline-yes-in", phases=in_phases(phases))
    moments = tuple(WindowVerdict(w.phase, w.step, w.name, w.rule, v.verdict, v.lean) for w, v in verdicts.items())
    return extend(overall, Timing, headline=headline, phases=phases, moments=moments)


def _without_wrong_moments(overall: Verdict, asked: list[Verdict], card: str) -> Verdict:
    """A no leads with what stands in the way at the best moment. That another moment is wrong too is an aside.

    The best has the fewest faults but for bans by other cards. A yes warns of a ban that alone rules a moment out.
    """

    def faults(verdict: Verdict) -> int:
        return sum(not card or reason.card in (None, card) for reason in verdict.reasons)

    if overall.verdict != "no":
        bans = [reason for v in asked if v.verdict == "no" and not faults(v) for reason in v.reasons]
        return replace(overall, warnings=unique([*overall.warnings, *bans]))
    fewest = min(asked, key=lambda verdict: (faults(verdict), len(verdict.reasons))).reasons
    others = (replace(reason, aside=True) for reason in overall.reasons if reason not in fewest)
    return replace(overall, reasons=(*fewest, *others))
